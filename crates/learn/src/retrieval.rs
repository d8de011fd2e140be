//! Hybrid search over chunks: BM25 on words and Han pairs, and embeddings, added as z-scores.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use crate::stop_words::STOP_WORDS;
use crate::text::is_unspaced;
use crate::{DIMENSIONS, dot};

/// BM25's two parameters: how soon repeats of a term stop counting, and how much a chunk's length counts against it.
const K1: f32 = 1.2;
const B: f32 = 0.75;
/// A query of up to this many content terms needs one shared word. A longer one needs two, or a Han pair.
const SHORT_QUERY_TERMS: usize = 4;
/// A chunk that shares too few words with the query is a hit only if its embedding is this close.
const RELATED: f32 = 0.4;

struct Term {
    hash: u64,
    /// How many words it counts as: none for a stop word or one of several Han characters, and two for a Han pair.
    content_words: u8,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Enough for "refunds" and "refunded" to meet "refund".
fn stem(word: &str) -> &str {
    let cut = |ending| word.strip_suffix(ending).filter(|stem| stem.len() >= 3 && !word.ends_with("ss"));
    ["ing", "ies", "ed", "es", "s", "e", "y"].into_iter().find_map(cut).unwrap_or(word)
}

fn terms(text: &str) -> Vec<Term> {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() || is_unspaced(c)).filter(|word| !word.is_empty());
    let mut terms: Vec<Term> = words.map(word_term).collect();
    for run in text.split(|c: char| !is_unspaced(c)).filter(|run| !run.is_empty()) {
        add_han_terms(run, &mut terms);
    }
    terms
}

fn word_term(word: &str) -> Term {
    Term { hash: hash(stem(word)), content_words: u8::from(!STOP_WORDS.contains(word)) }
}

/// Each character of a run without spaces, and each pair of neighbours.
fn add_han_terms(run: &str, terms: &mut Vec<Term>) {
    let letters: Vec<char> = run.chars().collect();
    let has_content = |c: &char| !STOP_WORDS.contains(&*c.encode_utf8(&mut [0; 4]));
    for letter in &letters {
        let is_word = letters.len() == 1 && has_content(letter);
        terms.push(Term { hash: hash(letter), content_words: u8::from(is_word) });
    }
    for pair in letters.windows(2) {
        let content_words = if pair.iter().all(has_content) { 2 } else { 0 };
        terms.push(Term { hash: hash(pair), content_words });
    }
}

/// How a query's terms match, with a value for each chunk.
struct WordMatches {
    /// `None` for a removed chunk.
    bm25: Vec<Option<f32>>,
    shared_words: Vec<u8>,
}

struct Indexed {
    length: f32,
    vector: Option<Box<[f32]>>,
}

#[derive(Default)]
pub struct ChunkIndex {
    /// For each term, its chunks with how often it occurs there. Removed ones may be among them.
    postings: HashMap<u64, Vec<(u32, u16)>>,
    /// A removed chunk leaves a gap, so that the others keep their places.
    chunks: Vec<Option<Indexed>>,
    removed_since_sweep: usize,
}

impl ChunkIndex {
    pub fn add(&mut self, text: &str, vector: Option<&[f32]>) {
        let chunk = self.chunks.len() as u32;
        let terms = terms(text);
        let vector = vector.filter(|vector| vector.len() == DIMENSIONS).map(Box::from);
        self.chunks.push(Some(Indexed { length: terms.len() as f32, vector }));
        for term in terms {
            let postings = self.postings.entry(term.hash).or_default();
            match postings.last_mut() {
                Some((last, count)) if *last == chunk => *count = count.saturating_add(1),
                _ => postings.push((chunk, 1)),
            }
        }
    }

    /// By its place in the order of adding. Searches are then as if it had never been there.
    pub fn remove(&mut self, place: usize) {
        self.removed_since_sweep += usize::from(self.chunks.get_mut(place).and_then(Option::take).is_some());
        if self.removed_since_sweep > self.chunks.len() / 4 {
            self.postings.retain(|_, postings| {
                postings.retain(|(chunk, _)| self.chunks[*chunk as usize].is_some());
                !postings.is_empty()
            });
            self.removed_since_sweep = 0;
        }
    }

    /// Whether any chunk has an embedding. One without is ranked by its words alone.
    pub fn uses_embeddings(&self) -> bool {
        self.chunks.iter().flatten().any(|chunk| chunk.vector.is_some())
    }

    /// The chunks that are about the query, as their place in the order of adding and their score. Best first.
    pub fn search(
        &self,
        query: &str,
        vector: Option<&[f32]>,
        allowed: impl Fn(usize) -> bool,
        most: usize,
    ) -> Vec<(usize, f32)> {
        let mut terms = terms(query);
        terms.sort_by_key(|term| term.hash);
        terms.dedup_by_key(|term| term.hash);
        let WordMatches { bm25, shared_words } = self.match_words(&terms);
        let cosines = self.cosines(vector);

        let content_terms = terms.iter().filter(|term| term.content_words > 0).count();
        let words_needed = if content_terms <= SHORT_QUERY_TERMS { 1 } else { 2 };
        let is_relevant = |at: usize| shared_words[at] >= words_needed || cosines[at] >= Some(RELATED);
        let found = (0..self.chunks.len()).filter(|&at| is_relevant(at) && allowed(at));

        let bm25_z = z_score(&bm25);
        let cosine_z = z_score(&cosines);
        let mut hits: Vec<(usize, f32)> = found.map(|at| (at, bm25_z(bm25[at]) + cosine_z(cosines[at]))).collect();
        let best_first = |a: &(usize, f32), b: &(usize, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if hits.len() > most {
            hits.select_nth_unstable_by(most, best_first);
            hits.truncate(most);
        }
        hits.sort_unstable_by(best_first);
        hits
    }

    fn match_words(&self, terms: &[Term]) -> WordMatches {
        let lengths = Vec::from_iter(self.chunks.iter().map(|chunk| chunk.as_ref().map(|chunk| chunk.length)));
        let count = lengths.iter().flatten().count() as f32;
        let mean_length = lengths.iter().flatten().sum::<f32>() / count;
        let mut bm25 = Vec::from_iter(lengths.iter().map(|length| length.and(Some(0.0))));
        let mut shared_words = vec![0_u8; lengths.len()];
        for term in terms {
            let Some(postings) = self.postings.get(&term.hash) else { continue };
            let with_term = postings.iter().filter(|(chunk, _)| lengths[*chunk as usize].is_some()).count() as f32;
            let idf = (1.0 + (count - with_term + 0.5) / (with_term + 0.5)).ln();
            for &(chunk, frequency) in postings {
                let at = chunk as usize;
                let (Some(length), Some(score)) = (lengths[at], &mut bm25[at]) else { continue };
                let frequency = f32::from(frequency);
                let length_factor = 1.0 - B + B * length / mean_length;
                *score += idf * frequency * (K1 + 1.0) / (frequency + K1 * length_factor);
                shared_words[at] = shared_words[at].saturating_add(term.content_words);
            }
        }
        WordMatches { bm25, shared_words }
    }

    /// Each chunk's cosine with the query, where both have an embedding.
    fn cosines(&self, query: Option<&[f32]>) -> Vec<Option<f32>> {
        let cosine = |chunk: &Option<Indexed>| Some(dot(query?, chunk.as_ref()?.vector.as_ref()?));
        pulp::Arch::new().dispatch(|| self.chunks.iter().map(cosine).collect())
    }
}

/// What has no value counts as usual.
fn z_score(values: &[Option<f32>]) -> impl Fn(Option<f32>) -> f32 + use<> {
    let known = || values.iter().flatten();
    let count = known().count() as f32;
    let mean = known().sum::<f32>() / count;
    let spread = (known().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
    move |value| value.filter(|_| spread > 1e-6).map_or(0.0, |value| (value - mean) / spread)
}
