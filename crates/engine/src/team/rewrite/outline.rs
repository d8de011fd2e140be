//! Where each node of a YAML text is. The text has no byte order mark, and every line ends in `\n`.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, StructureStyle};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Single,
    Double,
    Literal,
    Folded,
}

pub enum Kind {
    Scalar(Style),
    Alias(Rc<Node>),
    Block(Vec<Entry>),
    Flow(Vec<Entry>),
}

pub struct Node {
    pub kind: Kind,
    /// Without the anchor and the tag. A block scalar's runs from its header to the end of its last line.
    pub span: Range<usize>,
    /// Of `&name`.
    pub anchor: Option<Range<usize>>,
    /// As spelled, with the defaults that a team leaves out.
    pub value: Value,
}

/// A key with its value, or a list item.
pub struct Entry {
    pub start: usize,
    pub key: Option<Rc<Node>>,
    /// Just after the `:` or the `-`.
    pub slot: usize,
    pub node: Rc<Node>,
}

impl Entry {
    pub fn name(&self) -> Option<&str> {
        self.key.as_ref()?.value.as_str()
    }

    pub fn is_merge(&self) -> bool {
        self.name() == Some("<<")
    }
}

impl Node {
    pub fn entries(&self) -> &[Entry] {
        match &self.kind {
            Kind::Block(entries) | Kind::Flow(entries) => entries,
            Kind::Scalar(_) | Kind::Alias(_) => &[],
        }
    }

    pub fn is_block_scalar(&self) -> bool {
        matches!(self.kind, Kind::Scalar(Style::Literal | Style::Folded))
    }
}

pub fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Where the line's `\n` is.
pub fn line_end(source: &str, at: usize) -> usize {
    source[at..].find('\n').map_or(source.len(), |length| at + length)
}

pub fn column(source: &str, at: usize) -> usize {
    at - line_start(source, at)
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

pub fn read(source: &str) -> Option<Rc<Node>> {
    let mut events = Vec::new();
    let mut cursor = 0;
    for parsed in Parser::new_from_str(source) {
        let (event, span) = parsed.ok()?;
        match event {
            Event::DocumentStart { explicit: true, .. } if events.is_empty() => cursor = span.byte_range()?.end,
            Event::Scalar { .. }
            | Event::Alias { .. }
            | Event::SequenceStart { .. }
            | Event::MappingStart { .. }
            | Event::SequenceEnd { .. }
            | Event::MappingEnd { .. } => events.push((event, span.byte_range()?)),
            _ => {}
        }
    }
    events.reverse();
    Reader { source, events, cursor, anchored: HashMap::new() }.node(false)
}

/// The parser gives no place for a dash, a colon or a block scalar's header, so a cursor follows it and finds them.
struct Reader<'a> {
    source: &'a str,
    /// Last first.
    events: Vec<(Event<'a>, Range<usize>)>,
    cursor: usize,
    anchored: HashMap<usize, Rc<Node>>,
}

impl Reader<'_> {
    fn next_token(&self) -> usize {
        let mut rest = self.source[self.cursor..].trim_ascii_start();
        while rest.starts_with('#') {
            rest = rest[line_end(rest, 0)..].trim_ascii_start();
        }
        self.source.len() - rest.len()
    }

    fn take(&mut self, indicator: char) -> Option<usize> {
        let at = Some(self.next_token()).filter(|at| self.source[*at..].starts_with(indicator))?;
        self.cursor = at + 1;
        Some(at)
    }

    fn property(&mut self, indicator: char) -> Option<Range<usize>> {
        let start = self.take(indicator)?;
        self.cursor += self.source[self.cursor..].find([' ', '\t', '\n', ',', ']', '}'])?;
        Some(start..self.cursor)
    }

    fn node(&mut self, is_key: bool) -> Option<Rc<Node>> {
        let (event, span) = self.events.pop()?;
        let (id, is_tagged) = match &event {
            Event::Scalar { anchor_id, tag, .. }
            | Event::SequenceStart { anchor_id, tag, .. }
            | Event::MappingStart { anchor_id, tag, .. } => (*anchor_id, tag.is_some()),
            _ => (0, false),
        };
        let is_tag_pending = is_tagged && self.property('!').is_none();
        let anchor = if id == 0 { None } else { self.property('&') };
        if is_tag_pending {
            self.property('!');
        }
        let (kind, span, value) = match event {
            Event::Alias { anchor_id, .. } => {
                let target = self.anchored.get(&anchor_id)?;
                (Kind::Alias(target.clone()), span, target.value.clone())
            }
            Event::Scalar { value, style, .. } => {
                let (style, span) = self.scalar(style, span, &value);
                let typed = (style == Style::Plain && !is_key).then(|| serde_saphyr::from_str(&value).ok());
                (Kind::Scalar(style), span, typed.flatten().unwrap_or_else(|| Value::from(&*value)))
            }
            Event::SequenceStart { style, .. } => self.collection(false, style, span)?,
            Event::MappingStart { style, .. } => self.collection(true, style, span)?,
            _ => return None,
        };
        self.cursor = span.end;
        let node = Rc::new(Node { kind, span, anchor, value });
        self.anchored.insert(id, node.clone());
        Some(node)
    }

    fn scalar(&self, style: ScalarStyle, span: Range<usize>, text: &str) -> (Style, Range<usize>) {
        let style = match style {
            ScalarStyle::Plain { implicit: true, .. } => return (Style::Plain, self.cursor..self.cursor),
            ScalarStyle::SingleQuoted { .. } => return (Style::Single, span),
            ScalarStyle::DoubleQuoted { .. } => return (Style::Double, span),
            ScalarStyle::Literal { .. } => Style::Literal,
            ScalarStyle::Folded { .. } => Style::Folded,
            _ => return (Style::Plain, span),
        };
        let header = self.next_token();
        let mut end = line_end(self.source, header);
        if !text.trim_ascii().is_empty() {
            end = line_end(self.source, self.source[..span.end].trim_ascii_end().len());
        }
        // Under `|+`, the blank lines that follow are part of the text.
        for _ in 1..text.len() - text.trim_end_matches('\n').len() {
            end = line_end(self.source, end + 1).min(self.source.len() - 1);
        }
        (style, header..end)
    }

    fn collection(
        &mut self,
        is_mapping: bool,
        style: StructureStyle,
        opening: Range<usize>,
    ) -> Option<(Kind, Range<usize>, Value)> {
        let is_flow = style == StructureStyle::Flow;
        // The pair in `[key: value]` has no braces.
        let has_brackets = is_flow && !opening.is_empty();
        let start = if has_brackets { opening.start } else { self.next_token() };
        if has_brackets {
            self.cursor = opening.end;
        }
        let mut entries = Vec::new();
        while !matches!(self.events.last()?.0, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
            self.take(',');
            let start = self.next_token();
            let key = if is_mapping { Some(self.node(true)?) } else { None };
            match (is_mapping, is_flow) {
                (true, _) => drop(self.take(':')),
                (false, false) => drop(self.take('-')),
                (false, true) => self.cursor = start,
            }
            entries.push(Entry { start, key, slot: self.cursor, node: self.node(false)? });
        }
        let (_, closing) = self.events.pop()?;
        let values = entries.iter().map(|entry| (entry.name().unwrap_or_default(), entry.node.value.clone()));
        let value = if is_mapping { values.collect() } else { values.map(|(_, value)| value).collect() };
        let span = start..if has_brackets { closing.end } else { self.cursor };
        Some((if is_flow { Kind::Flow(entries) } else { Kind::Block(entries) }, span, value))
    }
}
