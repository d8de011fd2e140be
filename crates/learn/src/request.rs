//! Tells what a customer asks from the greeting, signature and legal footer around it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Match, Regex};

use crate::text::is_unspaced;

/// One line that is shorter than this is a chat message, and all request.
const SHORT_BYTES: usize = 120;
/// A subject may come first, so a greeting is looked for in this many lines.
const OPENING_LINES: usize = 3;
/// A line this wide is a sentence, and one half as wide is if it asks something. A Han character counts as three.
const SENTENCE_WIDTH: usize = 60;
/// A name or a job title is shorter.
const NAME_CHARS: usize = 40;

struct Patterns {
    greeting: Regex,
    sign_off: Regex,
    footer: Regex,
    legal_word: Regex,
    afterthought: Regex,
    asking: Regex,
    of_oneself: Regex,
    list_item: Regex,
    sentence_end: Regex,
    /// The two for a mail whose line breaks an export has taken out.
    inline_greeting: Regex,
    inline_ending: Regex,
}

static PATTERNS: LazyLock<Option<Patterns>> = LazyLock::new(|| {
    const HELLO: &str =
        "hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|morning|to whom|to the";
    const FOOTER: &str = "sent from my [a-z]|get outlook for|confidentiality notice|disclaimer:\
        |this (?:e-?mail|message|communication)[^.]{0,80}(?:confidential|intended (?:only|solely|for)|scanned)\
        |please consider the environment|发自我的|免责声明|保密声明|[本此](?:电子)?邮件[^。]{0,30}(?:保密|机密|仅供|仅限)";
    // An ASCII word edge keeps the fast engine at work on Chinese text.
    let pattern = |source: &str| Regex::new(&format!("(?i){}", source.replace(r"\b", r"(?-u:\b)"))).ok();
    Some(Patterns {
        greeting: pattern(&format!(
            r"^(?:(?:{HELLO})(?: [^ ,?!]+){{0,5}}[,!.:]?|[^。？！，]{{0,16}}(?:你好|您好|们好|[上下]午好|[早晚]上好)[呀啊]?[：:，,！!。~～]*|(?:尊敬的|亲爱的|致)[^。？！，]{{1,20}}|[^。？！，]{{1,12}}：)$"
        ))?,
        sign_off: pattern(
            "^(?:--|(?:with )?(?:(?:best|kind|kindest|warm|warmest|many|all the) )?\
            (?:regards|wishes|thanks|best)|thanks (?:and|&) regards|thank you|thx|cheers|sincerely|yours(?: [a-z]+)?\
            |谢谢[你您啦了]?|多谢|此致|敬礼|祝好|顺[祝颂].{2,4}|盼复)[,.!，。！ ]*$",
        )?,
        footer: pattern(FOOTER)?,
        legal_word: pattern(
            "confidential|recipient|views expressed|unsubscribe|registered (?:in|office|company)|virus|保密|免责|[本此]邮件",
        )?,
        afterthought: pattern(r"^(?:p\.? ?s\b|also\b|btw\b|one more|又及|再[：:]|另[：:，外]|还有|对了|补充)")?,
        asking: pattern(
            r"[?？]|\b(?:please|pls|plz|kindly|(?:can|could|would|will) (?:you|i)|may i|(?:i|we) (?:need|want|ask|expect|require|demand)|(?:would|d) like|wish to|wonder|let me know|tell me)\b|请|麻烦|能否|能不能|可不可以|可否|是否|有没有|帮我|帮忙|想问|想要|我要|希望|要求|吗|怎么|咨询",
        )?,
        of_oneself: pattern(r"\b(?:i|my)\b|我[^们司]")?,
        sentence_end: pattern(r"[a-z]{3}[.!](?:\s|$)|[。！]")?,
        list_item: pattern("^(?:[-*•] |[0-9][.)、])")?,
        inline_greeting: pattern(&format!(
            r"(?m)^(?:(?:{HELLO})(?: [^ ,.?!\n]+){{0,4}}, |尊敬的[^。？！，\n]{{1,20}}[：:，])"
        ))?,
        inline_ending: pattern(&format!(
            r"{FOOTER}|\b(?:(?:best|kind|kindest|warm|warmest) regards|yours (?:sincerely|faithfully|truly)),|[.?!] +(?:(?:best|kind|warm) (?:regards|wishes)|regards,|sincerely,|cheers,)|此致 *敬礼|顺[祝颂]商祺"
        ))?,
    })
});

/// The text with all but the request turned into spaces, so that a byte range means the same in both.
pub fn request(text: &str) -> Cow<'_, str> {
    let is_mail = text.len() >= SHORT_BYTES || text.contains('\n');
    let kept = is_mail.then(|| PATTERNS.as_ref()).flatten().map(|patterns| patterns.kept(text)).unwrap_or_default();
    let mut blanked = String::new();
    for range in kept {
        blanked.extend(std::iter::repeat_n(' ', range.start - blanked.len()));
        blanked += &text[range];
    }
    if blanked.contains(char::is_alphabetic) { blanked.into() } else { text.into() }
}

/// The request on one line, to show or to embed.
pub fn gist(text: &str) -> String {
    match request(text) {
        Cow::Borrowed(whole) => whole.to_owned(),
        Cow::Owned(blanked) => Vec::from_iter(blanked.split_whitespace()).join(" "),
    }
}

/// Trimmed, with its place in the text.
struct Line<'a> {
    text: &'a str,
    start: usize,
}

impl Patterns {
    /// In order.
    fn kept(&self, text: &str) -> Vec<Range<usize>> {
        let mut kept: Vec<Range<usize>> = Vec::new();
        // What may be a signature hides only other short lines. A sign-off after the request hides what follows.
        let (mut has_prose, mut may_be_signed, mut is_signed) = (false, false, false);
        for paragraph in self.paragraphs(text) {
            let (Some(first), Some(last)) = (paragraph.first(), paragraph.last()) else { continue };
            let range = first.start..last.start + last.text.len();
            let whole = &text[range.clone()];
            let is_prose = self.is_prose(&paragraph, whole);
            let is_short = first.text.chars().count() < NAME_CHARS && !first.text.ends_with(['.', '。', ':', '：']);
            let is_footer = !kept.is_empty() && self.footer.find(whole).is_some_and(|found| found.start() < NAME_CHARS);
            let signs_off = !kept.is_empty() && self.sign_off.is_match(first.text);
            may_be_signed |= signs_off || is_footer || has_prose && is_short && !is_prose;
            is_signed |= has_prose && (signs_off || is_footer);
            let is_said = || is_prose && !is_footer && !self.legal_word.is_match(whole);
            let is_kept = match (is_signed, may_be_signed) {
                _ if self.afterthought.is_match(first.text) => true,
                // A ticket's text goes on with the customer's later mails.
                (true, _) => is_said() && self.asking.is_match(whole) && self.of_oneself.is_match(whole),
                (_, true) => is_said() && (self.asking.is_match(whole) || self.sentence_end.is_match(whole)),
                _ => true,
            };
            if is_kept {
                has_prose |= is_prose;
                let parts = self.inside(whole).into_iter();
                kept.extend(parts.map(|part| range.start + part.start..range.start + part.end));
            }
        }
        kept
    }

    /// A greeting is left out, and a sign-off or a footer begins a paragraph.
    fn paragraphs<'a>(&self, text: &'a str) -> Vec<Vec<Line<'a>>> {
        let mut paragraphs = vec![Vec::new()];
        let (mut start, mut seen) = (0, 0);
        for raw in text.split_inclusive('\n') {
            let line = Line { text: raw.trim(), start: start + raw.len() - raw.trim_start().len() };
            start += raw.len();
            let is_greeting =
                seen < OPENING_LINES && self.greeting.is_match(line.text) && !self.asking.is_match(line.text);
            let is_gap = line.text.is_empty() || is_greeting;
            seen += usize::from(!line.text.is_empty());
            let is_footer = self.footer.find(line.text).is_some_and(|found| found.start() == 0);
            if is_gap || is_footer || self.sign_off.is_match(line.text) || self.afterthought.is_match(line.text) {
                paragraphs.push(Vec::new());
            }
            if let Some(paragraph) = paragraphs.last_mut().filter(|_| !is_gap) {
                paragraph.push(line);
            }
        }
        paragraphs
    }

    fn is_prose(&self, paragraph: &[Line], whole: &str) -> bool {
        let width = |line: &Line| line.text.chars().map(|c| if is_unspaced(c) { 3 } else { 1 }).sum();
        let widest: usize = paragraph.iter().map(width).max().unwrap_or_default();
        widest >= SENTENCE_WIDTH
            || widest >= SENTENCE_WIDTH / 2 && self.asking.is_match(whole)
            || whole.ends_with(['?', '？'])
            || self.list_item.is_match(whole)
    }

    /// A paragraph without a greeting and an ending that stand within its lines.
    fn inside(&self, paragraph: &str) -> Vec<Range<usize>> {
        let after_its_stop = |found: Match| found.start() + usize::from(found.as_str().starts_with(['.', '?', '!']));
        let mut endings = self.inline_ending.find_iter(paragraph).map(after_its_stop);
        let end = endings.find(|&at| at >= NAME_CHARS).unwrap_or(paragraph.len());
        let greeting =
            self.inline_greeting.find(&paragraph[..end]).filter(|found| !self.asking.is_match(found.as_str()));
        let skipped = greeting.map_or(0..0, |found| found.range());
        vec![0..skipped.start, skipped.end..end]
    }
}
