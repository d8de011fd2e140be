//! How well the classifier does on the team's own tickets, each predicted by a classifier that had not seen it.

use baton_engine::fault::Remark;
use baton_engine::team::AutoRoute;
use baton_learn::{CategoryFigures, OperatingPoint};
use baton_runtime::teams::{self, FrozenTeam};
use baton_store::learning::{LearnedFile, LearningCounts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::download::MIRROR;
use crate::classifier::shown_classifier;
use crate::embeddings::has_model;
use crate::studio::versions::publish_change;
use crate::tickets::edit::{TicketChange, TicketEdit, edit};
use crate::{Error, Fault, Result, Session};

pub use crate::released::report::Rate;

const DOUBTS_SHOWN: usize = 50;

#[derive(Serialize, TS, JsonSchema)]
pub struct LearningReport {
    pub has_model: bool,
    pub mirror: String,
    pub examples: usize,
    pub accuracy: Rate,
    pub target: f64,
    /// What each target would give, by rising target.
    pub targets: Vec<TargetFigures>,
    pub categories: Vec<CategoryReport>,
    pub doubts: Vec<DoubtfulLabel>,
    pub files: Vec<LearnedFile>,
    pub counts: LearningCounts,
    pub spot_checks: Rate,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct TargetFigures {
    pub target: f64,
    /// The tickets that would be routed without a person, and how many of those rightly.
    pub routed: Rate,
    pub precision: Rate,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct CategoryReport {
    pub id: String,
    pub precision: Rate,
    pub recall: Rate,
    pub routed: usize,
}

#[derive(Serialize, Deserialize, TS, JsonSchema)]
pub struct DoubtfulLabel {
    pub id: String,
    pub imported: bool,
    pub text: String,
    pub label: String,
    pub suggested: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct LabelReview {
    pub id: String,
    pub imported: bool,
    pub category: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct PrecisionTarget {
    pub precision: f64,
}

pub(crate) async fn report(session: &Session, (): ()) -> Result<LearningReport> {
    report_on(session, &teams::published(session).await?).await
}

pub async fn report_on(session: &Session, team: &FrozenTeam) -> Result<LearningReport> {
    let on_device = shown_classifier(session, team).await?;
    let classifier = &on_device.classifier;
    let target = on_device.precision;
    let store = &session.store;
    let calibration = classifier.calibration();
    let reviewed = store.reviewed_examples().await?;
    let held_out = calibration.held_out();
    let figures = |target: f64| {
        let point = calibration.operating_point(target);
        let (cases, routed, correct) = point
            .map_or((held_out.len(), 0, 0), |OperatingPoint { cases, routed, correct, .. }| (cases, routed, correct));
        TargetFigures { target, routed: Rate::new(routed, cases), precision: Rate::new(correct, routed) }
    };
    let mut targets: Vec<f64> =
        (160..200).map(|half_percent| f64::from(half_percent) / 200.0).chain([target]).collect();
    targets.sort_by(f64::total_cmp);
    targets.dedup();
    let category = |(id, CategoryFigures { examples, predicted, correct, routed, .. }): (&String, _)| CategoryReport {
        id: id.clone(),
        precision: Rate::new(correct, predicted),
        recall: Rate::new(correct, examples),
        routed,
    };
    let doubts =
        classifier.doubtful().into_iter().filter(|(example, _)| !reviewed.contains(&example.id)).take(DOUBTS_SHOWN);
    let doubts = doubts.map(|(example, suggested)| DoubtfulLabel {
        id: example.id.clone(),
        imported: example.imported,
        text: baton_engine::clip(&example.text, 300),
        label: example.label.clone(),
        suggested: suggested.into(),
    });
    let counts = store.learning_counts().await?;
    Ok(LearningReport {
        has_model: has_model(session),
        examples: classifier.examples().iter().filter(|example| example.confirmed).count(),
        accuracy: Rate::new(held_out.iter().filter(|case| case.label == case.predicted).count(), held_out.len()),
        targets: targets.into_iter().map(figures).collect(),
        categories: classifier.labels().iter().zip(calibration.categories(target)).map(category).collect(),
        doubts: doubts.collect(),
        mirror: store.setting(MIRROR).await?,
        files: store.learned_files().await?,
        spot_checks: Rate::new(counts.spot_checks_right as usize, counts.spot_checked as usize),
        counts,
        target,
    })
}

pub(crate) async fn review(session: &Session, LabelReview { id, imported, category }: LabelReview) -> Result<()> {
    let team = teams::published(session).await?.team;
    if !team.triage.iter().any(|triage| triage.categories.contains_key(&category)) {
        return Err(baton_store::Error::NotFound("category").into());
    }
    if !imported {
        let change = TicketChange::Category { category: category.clone() };
        edit(session, TicketEdit { ids: vec![id.clone()], change }).await?;
    }
    Ok(session.store.review_example(id, category).await?)
}

/// The target is part of the team, so changing it publishes a version.
pub(crate) async fn set_target(session: &Session, PrecisionTarget { precision }: PrecisionTarget) -> Result<()> {
    if !(0.5..=1.0).contains(&precision) {
        return Err(Error::bad_input(Fault::PrecisionRange));
    }
    let note = Remark::PrecisionSet { precision };
    publish_change(session, note, |team| {
        team.triage.iter_mut().for_each(|triage| triage.auto_route = Some(AutoRoute { precision }))
    })
    .await
}
