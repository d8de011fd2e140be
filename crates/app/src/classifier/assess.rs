//! What the classifier says about new texts.

use std::ops::Range;
use std::sync::Arc;

use baton_learn::{Classifier, Neighbour, Query, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::Result;
use crate::embeddings::Embeddings;

/// Corrections alone are a biased sample, so this share of what is decided alone is shown to a person all the same.
const SPOT_CHECK_SHARE: f64 = 0.03;

/// A trained classifier with its team's precision target.
#[derive(Clone)]
pub struct OnDevice {
    pub(crate) classifier: Arc<Classifier>,
    /// Only if the classifier was trained with them.
    pub(super) embeddings: Option<Embeddings>,
    pub(crate) precision: f64,
}

#[derive(Clone, Debug)]
pub struct Assessment {
    /// `None` when nothing in the text was ever seen.
    pub category: Option<String>,
    pub verdict: Verdict,
    /// If a model then says otherwise, a person should decide.
    pub confident: bool,
    /// Drawn at random from the proved ones.
    pub spot_check: bool,
    /// The bytes of the text that spoke most for the category.
    pub evidence: Vec<Range<usize>>,
    /// Nearest first.
    pub similar: Vec<SimilarTicket>,
}

/// A past ticket whose category a person gave.
#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct SimilarTicket {
    pub id: String,
    /// Absent for imported history.
    pub ticket_id: Option<String>,
    pub text: String,
    pub category: String,
    /// From 0 to 1.
    pub similarity: f32,
}

impl From<Neighbour> for SimilarTicket {
    fn from(Neighbour { example, similarity }: Neighbour) -> Self {
        let ticket_id = (!example.imported).then(|| example.id.clone());
        Self { id: example.id, ticket_id, text: example.text, category: example.label, similarity }
    }
}

impl OnDevice {
    /// One for each text, each with up to `similar` past tickets. Finding those takes longer than all the rest.
    pub async fn assess(&self, texts: Vec<String>, similar: usize) -> Result<Vec<Assessment>> {
        let vectors = match &self.embeddings {
            Some(embeddings) => embeddings.embed(texts.clone()).await?,
            None => Vec::new(),
        };
        let this = self.clone();
        let assess_all = move || {
            let queries =
                texts.iter().enumerate().map(|(at, text)| Query { text, vector: vectors.get(at).map(|v| &**v) });
            queries.map(|query| this.assess_one(query, similar)).collect()
        };
        Ok(tokio::task::spawn_blocking(assess_all).await?)
    }

    fn assess_one(&self, query: Query, similar: usize) -> Assessment {
        let prediction = self.classifier.predict(query, self.precision);
        let (verdict, confident) = prediction.as_ref().map_or((Verdict::Unproved, false), |p| (p.verdict, p.confident));
        let category = prediction.map(|prediction| prediction.label);
        let nearest = if similar == 0 { Vec::new() } else { self.classifier.nearest(query, similar) };
        Assessment {
            evidence: category.as_ref().map(|label| self.classifier.evidence(query.text, label)).unwrap_or_default(),
            category,
            verdict,
            confident,
            spot_check: verdict == Verdict::Proved && fastrand::f64() < SPOT_CHECK_SHARE,
            similar: nearest.into_iter().map(SimilarTicket::from).collect(),
        }
    }
}
