//! Fields that can be found in the text by pattern, and the check that a model did not invent one.

use std::sync::LazyLock;

use baton_engine::event::output_text;
use baton_engine::team::Triage;
use baton_store::tickets::Fields;
use indexmap::IndexMap;
use regex::Regex;
use serde_json::Value;

use super::TriageRules;

pub(crate) type Patterns = IndexMap<String, Vec<Regex>>;

const ORDER_ID: &str = "order_id";

/// An identifier has a digit early on, so that the word after "order" is not taken for one. `\b` is of no use here: it
/// does not fall between Chinese text and a digit.
const IDENTIFIER: &str = r"((?:[A-Za-z]{1,5}-?)?[0-9](?:-?[0-9A-Za-z]){3,})";
const BETWEEN: &str = r#"(?:\s|[:：#,，.=("“「【]|是|为|為|就|的|is|was|no|nr|num|number|id|ref|reference|code|编号|編號|号码|號碼|号|號)*"#;

static BUILT_IN: LazyLock<Patterns> = LazyLock::new(|| {
    let after = |words: &str| format!("(?i)(?:{words}){BETWEEN}{IDENTIFIER}");
    let order = [
        after(r"订单|訂單|定单|(?-u:\b)order|(?-u:\b)purchase"),
        after("(?:^|[^递遞流运運货貨通丰邮])[单單][号號]"),
        format!("{IDENTIFIER} ?(?:这个|這個|这笔|那个|的)?(?:订单|訂單)"),
        r"(?:^|\s)#([0-9]{4,})".to_owned(),
    ];
    let tracking = [after("(?:快递|快遞|物流|运|運|发货)[单單]?[号號]|运单|運單|tracking|waybill")];
    let compiled = |sources: &[String]| sources.iter().filter_map(|source| Regex::new(source).ok()).collect();
    IndexMap::from([(ORDER_ID.to_owned(), compiled(&order)), ("tracking_number".to_owned(), compiled(&tracking))])
});

/// A date or an amount after "order" is no identifier.
static NO_IDENTIFIER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^(?:(?:19|20)[0-9]{2}(?:-[0-9]{1,2}-[0-9]{1,2}(?:[^0-9-]|$)|[年/])|[0-9]+ ?(?:元|块|塊|件|个人))").ok()
});

/// A team's patterns for a field replace the built-in ones.
pub(crate) fn compile(triage: &Triage) -> Patterns {
    let own = triage
        .patterns
        .iter()
        .map(|(field, sources)| (field.clone(), sources.iter().filter_map(|source| Regex::new(source).ok()).collect()));
    BUILT_IN.clone().into_iter().chain(own).collect()
}

/// Full-width letters and digits made narrow, one character for one.
fn narrow(text: &str) -> String {
    let narrowed =
        |c: char| if ('！'..='～').contains(&c) { char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c) } else { c };
    text.chars().map(narrowed).collect()
}

/// `value` as the text spells it, if it stands there whole and not as part of a longer number.
pub(crate) fn locate(text: &str, value: &str) -> Option<String> {
    let folded = narrow(text).to_ascii_lowercase();
    let value = narrow(value).to_ascii_lowercase();
    let is_digit = |c: char| c.is_ascii_digit();
    let whole = |at: &usize| !folded[..*at].ends_with(is_digit) && !folded[at + value.len()..].starts_with(is_digit);
    let at = folded.match_indices(&value).map(|(at, _)| at).find(whole).filter(|_| !value.is_empty())?;
    Some(text.chars().skip(folded[..at].chars().count()).take(value.chars().count()).collect())
}

impl TriageRules {
    /// The order number and the category's fields, from a model's `extracted` answer or else by pattern.
    pub fn fields(&self, text: &str, category: Option<&str>, extracted: &Value) -> Fields {
        let own =
            category.and_then(|id| self.triage.categories.get(id)).into_iter().flat_map(|category| &category.fields);
        let narrowed = narrow(text);
        let value = |name: &str| {
            let said = Some(&extracted[name]).filter(|value| !value.is_null()).map(output_text);
            let said = said.map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
            if !(self.patterns.contains_key(name) || name.ends_with("_id") || name.ends_with("_number")) {
                return said;
            }
            let placed = said.and_then(|value| locate(text, value.trim_start_matches('#'))).map(|value| narrow(&value));
            placed
                .filter(|value| value.contains(|c: char| c.is_ascii_digit()))
                .or_else(|| self.by_pattern(name, &narrowed))
        };
        [ORDER_ID].into_iter().chain(own.map(String::as_str)).map(|name| (name.to_owned(), value(name))).collect()
    }

    fn by_pattern(&self, field: &str, text: &str) -> Option<String> {
        let found = self.patterns.get(field)?.iter().flat_map(|pattern| pattern.captures_iter(text));
        let mut values = found.filter_map(|groups| groups.get(1).or(groups.get(0)));
        let built_in = !self.triage.patterns.contains_key(field);
        let not_one = |rest: &str| built_in && NO_IDENTIFIER.as_ref().is_some_and(|pattern| pattern.is_match(rest));
        values.find(|value| !not_one(&text[value.start()..])).map(|value| value.as_str().to_owned())
    }
}
