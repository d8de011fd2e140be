//! The words by which a ticket is found, and those that a person asks for. Every Han character is made a word, since
//! the databases' own tokenizers miss short Chinese terms, and what is typed is searched as phrases.

use unicode_normalization::UnicodeNormalization;

/// A shorter beginning matches too many words to be quick.
const SHORTEST_PREFIX: usize = 3;
/// From this length, the digits in a word such as SF1402938475 are a word too.
const SHORTEST_NUMBER: usize = 4;
/// A Chinese term of this many characters may be two or more words, with others between them in the text.
const SPLITTABLE: std::ops::RangeInclusive<usize> = 4..=10;
const MOST_BETWEEN: usize = 4;

/// Words in a row. They hold only letters and digits, so no text is ever read as syntax.
pub(super) type Phrase = Vec<String>;

pub(in crate::tickets) enum Term {
    /// Its last word may be only the beginning of one.
    Whole { phrase: Phrase, is_prefix: bool },
    /// All the phrases of one of these ways, with at most `between` words between the first and the last.
    Nearby { ways: Vec<Vec<Phrase>>, between: usize },
}

pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

fn spaced(text: &str) -> String {
    let mut words = String::new();
    for c in text.nfkc() {
        match c {
            c if is_unspaced(c) => words.extend([' ', c, ' ']),
            c if c.is_alphanumeric() => words.push(c),
            _ => words.push(' '),
        }
    }
    words
}

/// The numbers come last, so that they break no phrase.
pub(super) fn words_of(text: &str) -> String {
    let words = spaced(text);
    let mixed = words.split(' ').filter(|word| word.contains(char::is_alphabetic));
    let numbers = mixed.flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
    let numbers: Vec<&str> = numbers.filter(|digits| digits.len() >= SHORTEST_NUMBER).collect();
    format!("{words} {}", numbers.join(" "))
}

/// Most Chinese words have two characters, so 退款到账 is also 退款 near 到账. An odd one out may stand anywhere.
fn as_words_nearby(characters: &[String]) -> Term {
    let count = characters.len();
    let way = |odd_at: usize| {
        let (before, rest) = characters.split_at(odd_at);
        let (odd, after) = rest.split_at(count % 2);
        before.chunks(2).chain(odd.chunks(1)).chain(after.chunks(2)).map(<[String]>::to_vec).collect()
    };
    let places = if count.is_multiple_of(2) { 0..1 } else { 0..count };
    Term::Nearby { ways: places.step_by(2).map(way).collect(), between: count - 3 + MOST_BETWEEN }
}

/// Empty when nothing that was typed is a word.
pub(in crate::tickets) fn terms_of(query: &str) -> Vec<Term> {
    let term = |typed: &str| {
        let phrase: Phrase = spaced(typed).split_whitespace().map(String::from).collect();
        if SPLITTABLE.contains(&phrase.len()) && typed.chars().all(is_unspaced) {
            return Some(as_words_nearby(&phrase));
        }
        Some(Term::Whole { is_prefix: phrase.last()?.chars().count() >= SHORTEST_PREFIX, phrase })
    };
    query.split_whitespace().filter_map(term).collect()
}
