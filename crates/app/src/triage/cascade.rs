//! Who decides one ticket: the on-device classifier where it has proved itself, else a model, else a person.

use baton_engine::model::Usage;
use baton_engine::now_ms;
use baton_learn::Verdict;
use baton_runtime::runs::Runner;
use baton_runtime::session::language_name;
use baton_store::Language;
use baton_store::runs::RunKind;
use baton_store::tickets::{Aside, DecidedBy, Fields, Findings, ReviewCause, TriageOutcome};
use indexmap::IndexSet;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::cache::Answers;
use super::model_steps::ModelSteps;
use super::{Case, Routed, TriageRules, steps, words};
use crate::classifier::{Assessment, OnDevice};
use crate::{Error, ErrorKind, Fault, Result};

const SIMILAR_SHOWN: usize = 3;

#[derive(Clone)]
pub(crate) struct Triager {
    pub rules: TriageRules,
    pub on_device: OnDevice,
    /// Absent offline, and where there is no provider.
    pub runner: Option<Runner>,
    pub language: Language,
}

pub(crate) struct Triaged {
    pub outcome: TriageOutcome,
    pub answers: Answers,
    pub is_worth_caching: bool,
    /// Each step that was asked, with the id of its run.
    pub runs: Vec<(RunKind, String)>,
    pub usage: Usage,
    /// The queue that a rule names, whatever the category.
    pub queue_by_rule: Option<String>,
    /// The category by itself needs no person's look.
    pub is_sure: bool,
}

impl Triager {
    pub async fn assess(&self, texts: Vec<String>) -> Result<Vec<Assessment>> {
        Ok(self.assess_and_embed(texts).await?.0)
    }

    pub async fn assess_and_embed(&self, texts: Vec<String>) -> Result<(Vec<Assessment>, Vec<Vec<f32>>)> {
        let asks_model = self.runner.is_some() && self.rules.triage.classify.is_some();
        self.on_device.assess_and_embed(texts, if asks_model { SIMILAR_SHOWN } else { 0 }).await
    }

    pub async fn assess_one(&self, case: &Case) -> Result<Assessment> {
        self.assess(vec![case.text()]).await?.pop().ok_or_else(|| Error::new(ErrorKind::Internal, Fault::NoAssessment))
    }

    /// One case by itself, without the cache.
    pub async fn rehearse(&self, case: &Case, cancel: &CancellationToken) -> Result<Triaged> {
        self.decide(case, self.assess_one(case).await?, Answers::default(), cancel).await
    }

    /// `known` is what the cache holds for the text.
    pub async fn decide(
        &self,
        case: &Case,
        seen: Assessment,
        known: Answers,
        cancel: &CancellationToken,
    ) -> Result<Triaged> {
        let text = case.text();
        let runner = self.runner.as_ref().filter(|_| case.aside.is_none() && !self.is_spam_by_rule(case, &text));
        let mut model_steps = ModelSteps::new(runner, case, cancel);
        let (mut answers, decided_by) = self.choose_category(&mut model_steps, &seen, known).await?;
        let category = Some(answers.category.clone()).filter(|id| !id.is_empty());
        let fields = match &category {
            Some(id) => self.extract_and_route(&mut model_steps, id, &mut answers).await?,
            None => self.rules.fields(&text, None, &Value::Null),
        };
        let routed =
            Routed { text: &text, sender: case.sender.as_deref(), category: category.as_deref(), fields: &fields };
        let route = self.rules.route(&routed, answers.routed.clone());

        let doubt = self.review_cause(&model_steps, &seen, category.as_deref(), decided_by);
        let cause = match case.aside.or(route.deeds.aside.filter(|_| !case.is_no_spam)) {
            Some(Aside::Automatic) => Some(ReviewCause::Automatic),
            Some(_) => Some(ReviewCause::Spam),
            None => doubt.filter(|cause| !route.is_decided || *cause == ReviewCause::Approval),
        };
        let queue_by_rule = route.to.queue.clone().filter(|_| route.is_decided && !route.review);
        let is_worth_caching = !model_steps.runs.is_empty() && !model_steps.is_stopped();
        let classifier_agrees = seen.category == category;
        let evidence = if classifier_agrees { telling_words(&text, &seen) } else { Vec::new() };
        let (reason, own_reason) = match &answers.reason {
            Some((by_model, _)) => (by_model.clone(), None),
            None => {
                let own = words::reason(seen.category.is_some(), &evidence);
                (words::reason_in(self.language, &own), Some(own))
            }
        };
        let cause = cause.or(route.review.then_some(ReviewCause::Rule));
        // A stopped category's tickets are checked too, which is how it can start again.
        let spot_check = seen.spot_check && [doubt, cause].iter().flatten().all(|&why| why == ReviewCause::Unproved);
        let findings = Findings {
            cause,
            sure_of: seen.category.clone().filter(|_| spot_check),
            since_proof: self.on_device.is_proved && cause == Some(ReviewCause::Unproved),
            reason: own_reason,
            evidence,
            second_opinion: seen.category.clone().filter(|_| !classifier_agrees),
            failure: model_steps.failure,
            rules: route.rules,
            deeds: route.deeds,
            first_summary: None,
        };
        let summary = answers.summary().map_or_else(|| words::summary(&case.subject, &case.body), str::to_owned);
        let outcome = TriageOutcome {
            spot_check,
            queue: route.to.queue,
            priority: route.to.priority,
            summary,
            reason,
            category,
            fields,
            decided_by,
            findings,
        };
        let ModelSteps { runs, usage, .. } = model_steps;
        Ok(Triaged { outcome, answers, is_worth_caching, runs, usage, queue_by_rule, is_sure: doubt.is_none() })
    }

    /// Whatever its category, so that no model need be asked for that.
    fn is_spam_by_rule(&self, case: &Case, text: &str) -> bool {
        self.runner.is_some() && !case.is_no_spam && {
            let fields = self.rules.fields(text, None, &Value::Null);
            let routed = Routed { text, sender: case.sender.as_deref(), category: None, fields: &fields };
            self.rules.route(&routed, None).deeds.aside.is_some()
        }
    }

    /// Asks the steps after the first for what `answers` lacks, and returns the case's fields.
    async fn extract_and_route(
        &self,
        model_steps: &mut ModelSteps<'_>,
        category: &str,
        answers: &mut Answers,
    ) -> Result<Fields> {
        let triage = &self.rules.triage;
        let text = model_steps.case.text();
        let asked_before = model_steps.runs.len();

        let mut fields = self.rules.fields(&text, Some(category), &Value::Null);
        answers.add_own_keys(&mut fields);
        if answers.extracted.is_none() {
            let step = || steps::extract(triage, language_name(self.language), category);
            answers.extracted = model_steps.ask(step, category, &fields, &[]).await?;
        }
        if let Some(extracted) = &answers.extracted {
            fields = self.rules.fields(&text, Some(category), extracted);
            answers.add_own_keys(&mut fields);
        }
        if answers.routed.is_none() {
            let said = model_steps.ask(|| steps::route(triage, category), category, &fields, &[]).await?;
            answers.routed = said.and_then(|said| serde_json::from_value(said).ok());
        }
        if model_steps.runs.len() > asked_before {
            answers.detailed_at = now_ms();
        }
        answers.add_own_keys(&mut fields);
        Ok(fields)
    }

    async fn choose_category(
        &self,
        model_steps: &mut ModelSteps<'_>,
        seen: &Assessment,
        known: Answers,
    ) -> Result<(Answers, DecidedBy)> {
        let triage = &self.rules.triage;
        if seen.verdict != Verdict::Proved {
            if known.reason.is_some() {
                return Ok((known, DecidedBy::Cache));
            }
            let step = || steps::classify(triage, language_name(self.language), &seen.similar);
            let quotes: Vec<String> = seen.similar.iter().map(|example| example.id.clone()).collect();
            if let Some(said) = model_steps.ask(step, "", &Fields::new(), &quotes).await? {
                let text = |field: &str| said[field].as_str().unwrap_or_default().to_owned();
                let mut own_keys = said.as_object().cloned().unwrap_or_default();
                own_keys.retain(|key, _| key != "reason" && key != "category");
                let reason = Some((text("reason"), now_ms()));
                return Ok((Answers { reason, own_keys, ..known.details_of(text("category")) }, DecidedBy::Model));
            }
        }
        // With nothing to go by, the best guess is the category that a person sorts out anyway.
        let category = seen.category.as_ref().or_else(|| triage.categories.keys().find(|id| triage.needs_person(id)));
        Ok((known.details_of(category.cloned().unwrap_or_default()), DecidedBy::OnDevice))
    }

    fn review_cause(
        &self,
        model_steps: &ModelSteps,
        seen: &Assessment,
        category: Option<&str>,
        by: DecidedBy,
    ) -> Option<ReviewCause> {
        let on_device = by == DecidedBy::OnDevice;
        let proved = seen.verdict == Verdict::Proved;
        // What the classifier has proved needs no provider, so an outage does not hold it up.
        let causes = [
            (model_steps.parked, ReviewCause::Approval),
            (
                model_steps.failure.as_ref().is_some_and(|failure| !(proved && failure.kind.is_outage())),
                ReviewCause::Failed,
            ),
            (on_device && seen.category.is_none(), ReviewCause::Unrecognised),
            (seen.verdict == Verdict::OffTopic, ReviewCause::OffTopic),
            (!on_device && seen.confident && seen.category.as_deref() != category, ReviewCause::Disagreement),
            (category.is_none_or(|id| self.rules.triage.needs_person(id)), ReviewCause::Category),
            (on_device && !proved, ReviewCause::Unproved),
        ];
        causes.into_iter().find_map(|(holds, cause)| holds.then_some(cause))
    }
}

/// The words that spoke most for the classifier's category, each once.
fn telling_words(text: &str, seen: &Assessment) -> Vec<String> {
    let words: IndexSet<&str> = seen.evidence.iter().filter_map(|range| text.get(range.clone())).collect();
    words.into_iter().map(str::to_owned).collect()
}
