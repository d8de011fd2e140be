//! Spells a text, keeping the style and the line breaks that it had.

use serde_json::Value;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::outline::{Style, indent_of};

/// Where a scalar stands: in a flow collection or not, and in an entry indented how far.
#[derive(Clone, Copy)]
pub struct Context {
    pub indent: usize,
    pub in_flow: bool,
}

impl Context {
    /// The parser is the judge of what needs quotes. It takes `yes` for a boolean here, as other programs would.
    fn reads(self, spelled: &str, text: &str) -> bool {
        let (open, close, path) = if self.in_flow { ("[", "]", "/key/0") } else { ("", "", "/key") };
        let yaml = format!("{}key: {open}{spelled}{close}\n", " ".repeat(self.indent));
        !spelled.contains(needs_escape)
            && serde_saphyr::from_str::<Value>(&yaml)
                .is_ok_and(|read| read.pointer(path).is_some_and(|read| read == text))
    }
}

fn needs_escape(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn escaped(text: &str) -> String {
    let escape = |c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn one_line(text: &str, in_flow: bool) -> String {
    let is_plain = text != "<<" && !text.contains(['\n', '\t']) && Context { indent: 0, in_flow }.reads(text, text);
    if is_plain { text.to_owned() } else { format!("\"{}\"", escaped(text)) }
}

pub fn literal(text: &str, indent: usize, text_indent: usize) -> Option<String> {
    let body = text.trim_end_matches('\n');
    let starts_indented = body.trim_start_matches('\n').starts_with([' ', '\t']);
    let step = if starts_indented { (text_indent - indent).to_string() } else { String::new() };
    let (chomping, blank_lines) = ending(text);
    let spelled = format!("|{step}{chomping}{}{blank_lines}", indented(&format!("\n{body}"), text_indent));
    (!body.trim().is_empty() && Context { indent, in_flow: false }.reads(&spelled, text)).then_some(spelled)
}

/// The sign in a block scalar's header, and the blank lines after it, that give a text its last line breaks.
fn ending(text: &str) -> (&str, &str) {
    match &text[text.trim_end_matches('\n').len()..] {
        "" => ("-", ""),
        "\n" => ("", ""),
        breaks => ("+", &breaks[1..]),
    }
}

/// Indents every line but the first and the blank ones. The last one counts as not blank, since a word follows.
fn indented(text: &str, indent: usize) -> String {
    let last = text.matches('\n').count();
    let pad = |(index, line): (usize, &str)| {
        let is_padded = index > 0 && (index == last || !line.is_empty());
        " ".repeat(if is_padded { indent } else { 0 }) + line
    };
    Vec::from_iter(text.split('\n').enumerate().map(pad)).join("\n")
}

/// `spelled`, which reads as `old`, with only the words changed that make it read as `new`.
pub fn edited(spelled: &str, style: Style, old: &str, new: &str, context: Context) -> Option<String> {
    let candidates = match style {
        Style::Literal | Style::Folded => {
            let (header, body) = spelled.split_at(spelled.find('\n')?);
            let indent = indent_of(body.lines().find(|line| !line.trim().is_empty())?);
            // The header's line break is taken along, so that the first line is indented like any other.
            let lines = |text: &str| format!("\n{}", text.trim_end_matches('\n'));
            let mut body = reworded(body.trim_end_matches('\n'), style, &lines(old), &lines(new), indent)?;
            let (signs, comment) = header.split_at(header.find([' ', '\t']).unwrap_or(header.len()));
            let (chomping, blank_lines) = ending(new);
            body.push_str(blank_lines);
            let is_ending_kept = ending(old).0 == chomping;
            let signs = if is_ending_kept { signs.to_owned() } else { signs.replace(['-', '+'], "") + chomping };
            vec![format!("{signs}{comment}{body}")]
        }
        // A text that gains line breaks reads better as a literal block.
        _ if new.contains('\n') && !old.contains('\n') => return None,
        Style::Plain => {
            let body = reworded(spelled, style, old, new, context.indent + 2)?;
            vec![body.clone(), format!("\"{body}\""), format!("'{}'", body.replace('\'', "''"))]
        }
        Style::Single | Style::Double => {
            let (quote, body) = (spelled.get(..1)?, spelled.get(1..spelled.len() - 1)?);
            vec![format!("{quote}{}{quote}", reworded(body, style, old, new, context.indent + 2)?)]
        }
    };
    candidates.into_iter().find(|candidate| context.reads(candidate, new))
}

fn reworded(spelled: &str, style: Style, old: &str, new: &str, indent: usize) -> Option<String> {
    let (old_words, new_words) = (words(old), words(new));
    let mut rest = spelled;
    let spellings: Vec<&str> =
        old_words.iter().map(|word| take_spelling(&mut rest, word, style)).collect::<Option<_>>()?;
    let mut result = String::new();
    for change in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, from, to) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            result.extend(spellings[from].iter().copied());
            continue;
        }
        let mut fold = from.into_iter().find(|at| spellings[*at].contains('\n') && !old_words[*at].contains('\n'));
        for at in to {
            let word = new_words[at];
            let is_spaces = word.bytes().all(|byte| byte == b' ');
            // Folding drops one break, except at the header and beside a line that is indented further.
            let loses_a_break = at > 0 && word.ends_with('\n');
            result += &match style {
                Style::Double => escaped(word),
                Style::Folded if is_spaces && fold.take().is_some() => indented(&format!("{}\n", &word[1..]), indent),
                Style::Literal => indented(word, indent),
                _ if loses_a_break => indented(&format!("{word}\n"), indent),
                Style::Single => word.replace('\'', "''"),
                Style::Plain | Style::Folded => indented(word, indent),
            };
        }
    }
    Some(result + rest)
}

/// Words, and the runs of white space between them.
fn words(text: &str) -> Vec<&str> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace());
    runs.filter_map(|run| str::from_utf8(run).ok()).collect()
}

/// Cuts from `rest` the part that reads as `word`.
fn take_spelling<'a>(rest: &mut &'a str, word: &str, style: Style) -> Option<&'a str> {
    let whole = *rest;
    let mut chars = word.chars();
    while let Some(c) = chars.next() {
        while let Some(continued) = rest.strip_prefix("\\\n").filter(|_| style == Style::Double) {
            *rest = continued.trim_start_matches([' ', '\t']);
        }
        let space = &rest[..rest.len() - rest.trim_ascii_start().len()];
        let length = match (style, rest.as_bytes()) {
            (Style::Double, [b'\\', b'x', ..]) => 4,
            (Style::Double, [b'\\', b'u', ..]) => 6,
            (Style::Double, [b'\\', b'U', ..]) => 10,
            (Style::Double, [b'\\', ..]) | (Style::Single, [b'\'', ..]) => 2,
            (Style::Double, _) if space.contains('\n') => {
                chars.by_ref().take(space.matches('\n').count().saturating_sub(2)).for_each(drop);
                space.len()
            }
            _ if space.contains('\n') => {
                chars.by_ref().for_each(drop);
                space.len()
            }
            _ => c.len_utf8(),
        };
        *rest = rest.get(length..)?;
    }
    Some(&whole[..whole.len() - rest.len()])
}
