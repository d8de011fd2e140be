//! Which lines and comments belong to which entry, and how entries are put together again.

use std::ops::Range;

use super::outline::{Entry, Node, column, indent_of, line_end, line_start};

/// The text of an entry, and its position in the file if it was there.
pub struct Piece {
    pub origin: Option<usize>,
    pub text: String,
}

fn is_comment(line: &str) -> bool {
    line.trim_ascii_start().starts_with('#')
}

/// The end of a block entry's lines, with the comments below it that are indented as part of it.
pub fn entry_end(source: &str, entry: &Entry) -> usize {
    let mut end = line_end(source, entry.node.span.end) + 1;
    for line in source[end..].split_inclusive('\n') {
        if !is_comment(line) || indent_of(line) <= column(source, entry.start) {
            break;
        }
        end += line.len();
    }
    end
}

/// The comments that outlive a block entry's value: the first, with the spaces before it, and the others.
pub fn own_comments<'a>(source: &'a str, entry: &Entry) -> (&'a str, Vec<&'a str>) {
    let node = &entry.node;
    let header = if node.is_block_scalar() { line_end(source, node.span.start) } else { node.span.start };
    let lines = source[entry.slot..header].lines().chain(source[node.span.end..entry_end(source, entry)].lines());
    let mut comments = lines.filter_map(|line| Some(&line[line[..line.find('#')?].trim_ascii_end().len()..]));
    (comments.next().unwrap_or_default(), comments.map(str::trim_ascii_start).collect())
}

/// The lines of each entry of a block collection, with the comments directly above it but not above `floor`.
pub fn entry_lines(source: &str, entries: &[Entry], mut floor: usize) -> Vec<Range<usize>> {
    let lines = |entry: &Entry| {
        let first_line = line_start(source, entry.start);
        let above = source.get(floor..first_line).unwrap_or_default().split_inclusive('\n').rev();
        let comments: usize = above.take_while(|line| is_comment(line)).map(str::len).sum();
        floor = entry_end(source, entry);
        first_line - comments..floor
    };
    entries.iter().map(lines).collect()
}

/// Blank lines and the comments between them head a place rather than an entry, so they stay when entries move.
pub fn block(source: &str, lines: &[Range<usize>], pieces: &[Piece]) -> String {
    let gaps: Vec<&str> = lines.windows(2).map(|pair| &source[pair[0].end..pair[1].start]).collect();
    let is_spaced = !gaps.is_empty() && gaps.iter().all(|gap| !gap.is_empty());
    let mut places: Vec<usize> = pieces.iter().filter_map(|piece| piece.origin).collect();
    places.sort_unstable();
    let mut places = places.into_iter();
    let mut passed = 0;
    let mut text = String::new();
    for piece in pieces {
        let mut gap = String::new();
        if let Some(place) = piece.origin.and_then(|_| places.next()) {
            gap = joined(&gaps[passed..place]);
            passed = place;
        }
        if text.is_empty() {
            gap = gap.trim_start_matches('\n').to_owned();
        } else if is_spaced && gap.is_empty() {
            gap.push('\n');
        }
        append_gap(&mut text, &gap);
        text += &piece.text;
    }
    let last_gap = joined(&gaps[passed..]);
    if last_gap.contains('#') {
        append_gap(&mut text, &format!("{}\n", last_gap.trim_ascii_end()));
    }
    text
}

/// The gaps around removed entries as one: all that hold a comment, or else the first that is blank.
fn joined(gaps: &[&str]) -> String {
    let commented: String = gaps.iter().copied().filter(|gap| gap.contains('#')).collect();
    let blank = gaps.iter().copied().find(|gap| !gap.is_empty()).unwrap_or_default();
    if commented.is_empty() { blank.to_owned() } else { commented }
}

/// Only a `|+` text ends in a blank line, and it would take further ones for its own.
pub fn append_gap(text: &mut String, gap: &str) {
    *text += if text.ends_with("\n\n") { gap.trim_start_matches('\n') } else { gap };
}

/// What stands between two entries of a flow collection, without the comma.
struct Gap {
    /// At the end of the earlier entry's line.
    comment: String,
    /// Spaces, or a line break with the comments above the later entry.
    lead: String,
    has_comma: bool,
}

impl Gap {
    fn of(text: &str) -> Self {
        let mut has_comma = false;
        let lines = text.split_inclusive('\n').map(|line| {
            let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            has_comma |= code.contains(',');
            code.replace(',', "") + comment
        });
        let mut comment: String = lines.collect();
        let lead = comment.split_off(comment.find('\n').unwrap_or(0));
        Self { comment, lead, has_comma }
    }

    /// The lead without its comments.
    fn spacing(&self) -> &str {
        &self.lead[self.lead.rfind('\n').unwrap_or(0)..]
    }
}

/// A flow collection that has brackets and had entries. `indent` is for a line break that a comment forces.
pub fn flow(source: &str, node: &Node, pieces: &[Piece], indent: usize) -> String {
    let entries = node.entries();
    let (inside, closing) = (node.span.start + 1, node.span.end - 1);
    let ends = std::iter::once(inside).chain(entries.iter().map(|entry| entry.node.span.end));
    let starts = entries.iter().map(|entry| entry.start).chain([closing]);
    let between: Vec<&str> = ends.zip(starts).map(|(end, start)| &source[end..start.max(end)]).collect();
    let mut text = source[node.span.start..inside].to_owned();
    if pieces.iter().map(|piece| piece.origin).eq((0..entries.len()).map(Some)) {
        text.extend(between.iter().zip(pieces).flat_map(|(gap, piece)| [gap, piece.text.as_str()]));
        return text + between[entries.len()] + &source[closing..node.span.end];
    }
    let gaps: Vec<Gap> = between.into_iter().map(Gap::of).collect();
    let (first, last) = (&gaps[0], &gaps[entries.len()]);
    let later = &gaps[usize::from(entries.len() > 1)..entries.len()];
    let usual = if later.iter().all(|gap| gap.lead.contains('\n')) { later[0].spacing() } else { " " };
    let line_break = gaps.iter().map(Gap::spacing).find(|spacing| spacing.contains('\n'));
    let line_break = line_break.map_or(format!("\n{:indent$}", ""), str::to_owned);
    let is_removed = |origin: usize| pieces.iter().all(|piece| piece.origin != Some(origin));
    let mut comment = first.comment.as_str();
    for (index, piece) in pieces.iter().enumerate() {
        let lead = match piece.origin {
            Some(origin) if gaps[origin].lead.contains('#') => &gaps[origin].lead,
            _ if index == 0 => first.spacing(),
            Some(0) | None => usual,
            // The entry that began this line is gone.
            Some(origin) if is_removed(origin - 1) && gaps[origin - 1].lead.contains('\n') => {
                gaps[origin - 1].spacing()
            }
            Some(origin) => &gaps[origin].lead,
        };
        let lead = if comment.is_empty() || lead.contains('\n') { lead } else { &line_break };
        text.extend([if index == 0 { "" } else { "," }, comment, lead, &piece.text]);
        comment = piece.origin.map_or("", |origin| &gaps[origin + 1].comment);
    }
    let comma = if last.has_comma && !pieces.is_empty() { "," } else { "" };
    let lead = if comment.is_empty() || last.lead.contains('\n') { &last.lead } else { &line_break };
    text + comma + comment + lead + &source[closing..node.span.end]
}
