//! What the classifier says about new texts.

use std::ops::Range;
use std::sync::Arc;

use baton_learn::{Classifier, Neighbour, Probation, Query, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::Result;
use crate::embeddings::Embeddings;

/// With this many spot checks open, probation asks for no more than usual, so that a large import buries nobody.
const MOST_OPEN_CHECKS: usize = 200;

/// A trained classifier with its team's precision target.
#[derive(Clone)]
pub struct OnDevice {
    pub(crate) classifier: Arc<Classifier>,
    /// Only if the classifier was trained with them.
    pub(super) embeddings: Option<Embeddings>,
    pub(crate) precision: f64,
    /// Some margin proves that precision.
    pub(crate) is_proved: bool,
    pub(crate) probation: Arc<Probation>,
    pub(super) open_checks: usize,
}

#[derive(Clone, Debug)]
pub struct Assessment {
    /// `None` when nothing in the text was ever seen.
    pub category: Option<String>,
    pub verdict: Verdict,
    /// If a model then says otherwise, a person should decide.
    pub confident: bool,
    /// Drawn from those that it is sure of, also in a category that spot checks have stopped.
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
        Ok(self.assess_and_embed(texts, similar).await?.0)
    }

    /// With their embeddings, if it uses any.
    pub(crate) async fn assess_and_embed(
        &self,
        texts: Vec<String>,
        similar: usize,
    ) -> Result<(Vec<Assessment>, Vec<Vec<f32>>)> {
        let vectors = match &self.embeddings {
            Some(embeddings) => embeddings.embed_requests(texts.clone()).await?,
            None => Vec::new(),
        };
        let mut this = self.clone();
        let assess_all = move || {
            let queries =
                texts.iter().enumerate().map(|(at, text)| Query { text, vector: vectors.get(at).map(|v| &**v) });
            (queries.map(|query| this.assess_one(query, similar)).collect(), vectors)
        };
        Ok(tokio::task::spawn_blocking(assess_all).await?)
    }

    fn assess_one(&mut self, query: Query, similar: usize) -> Assessment {
        let prediction = self.classifier.predict(query, self.precision);
        let (mut verdict, mut confident) =
            prediction.as_ref().map_or((Verdict::Unproved, false), |p| (p.verdict, p.confident));
        let margin = prediction.as_ref().map_or(0.0, |prediction| prediction.margin);
        let category = prediction.map(|prediction| prediction.label);
        let mut spot_check = false;
        if let Some(sure_of) = category.as_ref().filter(|_| verdict == Verdict::Proved) {
            let rank = self.classifier.calibration().rank(margin, self.precision);
            let is_behind = self.open_checks >= MOST_OPEN_CHECKS;
            spot_check = self.probation.wants_check(sure_of, is_behind, rank, fastrand::f64());
            self.open_checks += usize::from(spot_check);
            if self.probation.stopped().contains_key(sure_of) {
                (verdict, confident) = (Verdict::Unproved, false);
            }
        }
        let nearest = if similar == 0 { Vec::new() } else { self.classifier.nearest(query, similar) };
        Assessment {
            evidence: category.as_ref().map(|label| self.classifier.evidence(query.text, label)).unwrap_or_default(),
            category,
            verdict,
            confident,
            spot_check,
            similar: nearest.into_iter().map(SimilarTicket::from).collect(),
        }
    }
}
