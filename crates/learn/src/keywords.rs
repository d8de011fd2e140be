//! The words that set a group of tickets apart from the rest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::request::request;
use crate::stop_words::is_filler;
use crate::text::{Words, is_unspaced};

const SHOWN: usize = 3;
/// Chinese has no spaces, so every run of this many characters may be a word.
const HAN_LENGTHS: std::ops::RangeInclusive<usize> = 2..=4;
/// What each further word or character adds, so that "top up fee" is not called "top".
const LENGTH_BONUS: f32 = 0.25;
/// Two words that begin with this many equal letters are one word.
const STEM_LETTERS: usize = 4;

/// Its words or Han characters.
type Term = Vec<String>;

fn is_han(word: &str) -> bool {
    word.starts_with(is_unspaced)
}

fn terms(text: &str) -> BTreeSet<Term> {
    let text = request(text);
    let found = Words::of(&text);
    let words: Vec<String> = found.words.iter().map(|word| String::from_iter(found.letters_of(word))).collect();
    let is_telling = |word: &String| {
        word.chars().all(char::is_alphabetic) && !is_filler(word) && (is_han(word) || word.chars().count() > 2)
    };
    let mut terms = BTreeSet::new();
    for (first, word) in words.iter().enumerate() {
        for length in if is_han(word) { HAN_LENGTHS } else { 1..=2 } {
            let Some(run) = words.get(first..first + length) else { break };
            let gap = if is_han(word) { 0 } else { 1 };
            let touch =
                found.words[first..first + length].windows(2).all(|two| two[0].bytes.end + gap == two[1].bytes.start);
            if touch && run.iter().all(|next| is_telling(next) && is_han(next) == is_han(word)) {
                terms.insert(run.to_vec());
            }
        }
    }
    terms
}

/// How many texts of a set use each term.
pub struct Keywords {
    uses: HashMap<Term, usize>,
    texts: usize,
}

impl Keywords {
    pub fn among<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut keywords = Self { uses: HashMap::new(), texts: 0 };
        for text in texts {
            keywords.texts += 1;
            terms(text).into_iter().for_each(|term| *keywords.uses.entry(term).or_default() += 1);
        }
        keywords
    }

    /// Up to three, the most telling first, each used by at least two of the group.
    pub fn of<'a>(&self, group: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let own = Self::among(group);
        let shared: BTreeMap<Term, usize> = own.uses.into_iter().filter(|(_, uses)| *uses >= 2).collect();
        let score = |term: &Term, uses: usize| {
            let inside = uses as f32 / own.texts as f32;
            let overall = self.uses.get(term).copied().unwrap_or(uses) as f32 / self.texts as f32;
            inside * (1.0 + inside / overall).ln() * (1.0 + LENGTH_BONUS * (term.len() - 1) as f32)
        };
        let mut ranked: Vec<(f32, Term)> = shared.into_iter().map(|(term, uses)| (score(&term, uses), term)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut stems = BTreeSet::new();
        let mut chosen = Vec::new();
        for (_, term) in ranked {
            let its: BTreeSet<String> = term.iter().map(|word| word.chars().take(STEM_LETTERS).collect()).collect();
            if chosen.len() < SHOWN && stems.is_disjoint(&its) {
                chosen.push(term.join(if is_han(&term[0]) { "" } else { " " }));
                stems.extend(its);
            }
        }
        chosen
    }
}
