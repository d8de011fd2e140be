//! Walks the file beside the old and the new team, and writes each node as it is to be.

use std::collections::HashSet;

use serde_json::Value;

use super::anchors::Anchors;
use super::compare::same;
use super::entries::Planned;
use super::fresh::{self, Writer};
use super::layout::{self, Piece};
use super::outline::{Entry, Kind, Node, column, line_end, line_start};
use super::scalar::{self, Context};
use super::{BluntPlaces, Bluntness, Path};

pub struct Editor<'a> {
    source: &'a str,
    writer: Writer,
    blunt_places: &'a BluntPlaces,
    pub anchors: Anchors<'a>,
    pub team: &'a Value,
    pub path: Path,
    /// The places whose text was changed, and all that enclose them.
    pub changed: HashSet<Path>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a str, root: &Node, team: &'a Value, blunt_places: &'a BluntPlaces) -> Self {
        let writer = Writer::like(source, root);
        Self {
            source,
            writer,
            blunt_places,
            anchors: Anchors::new(source),
            team,
            path: Path::new(),
            changed: HashSet::new(),
        }
    }

    pub fn document(&mut self, root: &Node, old: &Value) -> Option<String> {
        let (source, span) = (self.source, &root.span);
        self.changed.insert(Path::new());
        match root.entries().last() {
            Some(last) if matches!(root.kind, Kind::Block(_)) => {
                // The comments at the top are about the file, not about its first key.
                let start = line_start(source, span.start);
                self.block(root, start, old, self.team).map(|mut lines| {
                    layout::append_gap(&mut lines, &source[layout::entry_end(source, last)..]);
                    format!("{}{lines}", &source[..start])
                })
            }
            _ => {
                let text = self.in_place(root, old, self.team, Context { indent: 0, in_flow: false });
                text.map(|text| format!("{}{text}{}", &source[..span.start], &source[span.end..]))
            }
        }
    }

    pub fn bluntness(&self) -> Bluntness {
        self.blunt_places.get(&self.path).copied().unwrap_or_default()
    }

    /// Any node but a block collection, in its own style. `None` where it must be written anew.
    fn in_place(&mut self, node: &Node, old: &Value, new: &Value, context: Context) -> Option<String> {
        let spelled = &self.source[node.span.clone()];
        match &node.kind {
            Kind::Flow(entries) if !entries.is_empty() && entries[0].start > node.span.start => {
                let plan = self.plan(node, old, new).filter(|_| self.bluntness() < Bluntness::Rewritten)?;
                let context = Context { in_flow: true, ..context };
                let pieces = self.pieces(plan, |editor, planned| match planned.origin {
                    Some(origin) => editor.flow_entry(&entries[origin], planned, context),
                    None => fresh::flow_entry(planned.key.as_deref(), &planned.new),
                });
                Some(layout::flow(self.source, node, &pieces, context.indent + 2))
            }
            _ if self.bluntness() > Bluntness::Fine => None,
            Kind::Alias(target) => {
                // What a merge key's source gained or lost is made up for in the mapping that merges it.
                let is_merged = self.path.iter().rev().take(2).any(|step| step == "<<");
                (is_merged || self.anchors.alias_fits(target, old, new)).then(|| spelled.to_owned())
            }
            _ if same(old, new) => Some(spelled.to_owned()),
            Kind::Scalar(style) if !spelled.is_empty() => {
                scalar::edited(spelled, *style, old.as_str()?, new.as_str()?, context)
            }
            _ => None,
        }
    }

    fn pieces(&mut self, plan: Vec<Planned>, write: impl Fn(&mut Self, &Planned) -> String) -> Vec<Piece> {
        let piece = |(index, planned): (usize, Planned)| {
            self.path.push(planned.key.clone().unwrap_or_else(|| index.to_string()));
            if !same(&planned.old, &planned.new) {
                self.changed.insert(self.path.clone());
            }
            let text = write(self, &planned);
            self.path.pop();
            Piece { origin: planned.origin, text }
        };
        plan.into_iter().enumerate().map(piece).collect()
    }

    /// A key, or a node in a flow collection, with all that leads up to it from `start`.
    fn inline(&mut self, start: usize, node: &Node, old: &Value, new: &Value, context: Context) -> String {
        let lead_up = self.anchors.lead_up(start, node.span.start, node);
        let text = self.in_place(node, old, new, context);
        let anchor = self.anchors.define(node, old, new).filter(|_| node.anchor.is_none());
        let text = text.unwrap_or_else(|| {
            let space = if node.span.is_empty() { " " } else { "" };
            let anchor = anchor.map_or(String::new(), |anchor| format!("{} ", anchor.trim_start()));
            format!("{space}{anchor}{}", fresh::inline(new, context.in_flow))
        });
        lead_up + &text
    }

    /// An entry up to its slot.
    fn indicator(&mut self, entry: &Entry, planned: &Planned, context: Context) -> String {
        let Some(key) = &entry.key else { return self.source[entry.start..entry.slot].to_owned() };
        // The path is the value's, whose bluntness is no reason to spell the key differently.
        self.path.push(String::new());
        let name = self.inline(entry.start, key, &key.value, &Value::from(planned.key.clone()), context);
        self.path.pop();
        let colon = &self.source[key.span.end..entry.slot];
        name + if colon.is_empty() && !same(&planned.old, &planned.new) { ":" } else { colon }
    }

    fn flow_entry(&mut self, entry: &Entry, planned: &Planned, context: Context) -> String {
        self.indicator(entry, planned, context)
            + &self.inline(entry.slot, &entry.node, &planned.old, &planned.new, context)
    }

    /// The lines of a block collection, from the comments above its first entry, which begin no sooner than `floor`.
    fn block(&mut self, node: &Node, floor: usize, old: &Value, new: &Value) -> Option<String> {
        let plan =
            self.plan(node, old, new).filter(|plan| !plan.is_empty() && self.bluntness() < Bluntness::Rewritten)?;
        let (source, entries) = (self.source, node.entries());
        let lines = layout::entry_lines(source, entries, floor);
        let context = Context { indent: column(source, node.span.start), in_flow: false };
        let pieces = self.pieces(plan, |editor, planned| {
            let Some(origin) = planned.origin else {
                return editor.writer().entry(planned.key.as_deref(), &planned.new, context.indent);
            };
            let entry = &entries[origin];
            let comments = &source[lines[origin].start..line_start(source, entry.start)];
            let indicator = editor.indicator(entry, planned, context);
            format!("{comments}{}{indicator}{}", " ".repeat(context.indent), editor.slot(entry, planned, context))
        });
        Some(layout::block(source, &lines, &pieces))
    }

    /// A block entry from after its `:` or `-` to the end of its lines.
    fn slot(&mut self, entry: &Entry, planned: &Planned, context: Context) -> String {
        let (source, node, Planned { old, new, .. }) = (self.source, &*entry.node, planned);
        let end = layout::entry_end(source, entry);
        let edited = match (&node.kind, node.entries().last()) {
            (Kind::Block(_), Some(last)) => {
                let floor = line_end(source, entry.slot) + 1;
                let start = layout::entry_lines(source, &node.entries()[..1], floor)[0].start;
                self.block(node, floor, old, new).map(|lines| {
                    let below = source.get(layout::entry_end(source, last)..end).unwrap_or_default();
                    // In `- key: value`, the collection begins on the line of the dash.
                    if start < entry.slot {
                        format!("{}{}{below}", &source[entry.slot..node.span.start], lines.trim_start_matches(' '))
                    } else {
                        format!("{}{lines}{below}", self.anchors.lead_up(entry.slot, start, node))
                    }
                })
            }
            _ => self.in_place(node, old, new, context).map(|text| {
                format!(
                    "{}{text}{}",
                    self.anchors.lead_up(entry.slot, node.span.start, node),
                    &source[node.span.end..end]
                )
            }),
        };
        let anchor = self.anchors.define(node, old, new).unwrap_or_default();
        edited.unwrap_or_else(|| self.rewritten_slot(entry, &anchor, new, context.indent))
    }

    fn rewritten_slot(&mut self, entry: &Entry, anchor: &str, new: &Value, indent: usize) -> String {
        self.changed.insert(self.path.clone());
        let model = if let Kind::Alias(target) = &entry.node.kind { target } else { &entry.node };
        let (comment, below) = layout::own_comments(self.source, entry);
        let stays_flow = matches!(model.kind, Kind::Flow(_)) && (fresh::is_short(new) || !model.entries().is_empty());
        // After `- &name`, a collection cannot begin on the same line.
        let text = if stays_flow || (entry.key.is_none() && !anchor.is_empty() && !new.is_string()) {
            format!(" {}\n", fresh::inline(new, false))
        } else {
            self.writer().slot(new, indent, entry.key.is_none())
        };
        let (first_line, rest) = text.split_at(line_end(&text, 0));
        // Any deeper, a comment below a literal block would become part of its text.
        let below = below.iter().map(|comment| format!("{:indent$}{comment}\n", ""));
        format!("{anchor}{first_line}{comment}{rest}{}", below.collect::<String>())
    }

    fn writer(&self) -> Writer {
        let mut writer = self.writer;
        writer.may_use_literals = self.bluntness() < Bluntness::Rewritten;
        writer
    }
}
