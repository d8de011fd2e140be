//! Training shrinks the scores of a category with few examples, so that large ones outvote it. This scales them back.

use crate::corpus::Corpus;
use crate::fit::best;

/// With embeddings, and on n-grams alone, where a few examples share still less with a new text.
const STRENGTHS: (f32, f32) = (0.55, 0.7);
/// A category gets all of the help up to the first count, and none from the second.
const FADES: (f32, f32) = (10.0, 60.0);
/// The counts beyond which a ratio says no more about how far scores have shrunk.
const COUNTS: (f32, f32) = (5.0, 200.0);

pub(crate) struct Choice {
    pub label: usize,
    /// The best score before any help.
    pub score: f32,
    pub margin: f32,
}

/// A factor for each label.
pub(crate) struct Balance(Vec<f32>);

impl Balance {
    /// `counts` and `helped` have a value for each label.
    pub fn of(corpus: &Corpus, counts: &[f32], helped: &[bool]) -> Self {
        let strength = if corpus.embedded.is_empty() { STRENGTHS.1 } else { STRENGTHS.0 };
        // The size of the category that the average example is in.
        let usual = (counts.iter().map(|count| count * count).sum::<f32>() / counts.iter().sum::<f32>()).min(COUNTS.1);
        let factor = |(&count, &is_helped): (&f32, &bool)| {
            let help = ((FADES.1 - count) / (FADES.1 - FADES.0)).clamp(0.0, f32::from(is_helped));
            (usual / count.max(COUNTS.0)).max(1.0).powf(strength * help)
        };
        Self(counts.iter().zip(helped).map(factor).collect())
    }

    /// Help decides which label wins, but makes no answer surer: a label that wins by it alone has no margin.
    pub fn choose(&self, scores: &[f32]) -> Choice {
        let (unhelped, margin) = best(scores);
        let label = best(&self.applied(scores)).0;
        let score = scores.get(unhelped).copied().unwrap_or_default();
        Choice { label, score, margin: if label == unhelped { margin } else { 0.0 } }
    }

    pub fn applied(&self, scores: &[f32]) -> Vec<f32> {
        scores.iter().zip(&self.0).map(|(score, factor)| score * factor).collect()
    }
}
