//! The search: pick a parent that is best on some case, let a model read its failures and rewrite it, keep what wins.
//! It is never given the test cases.

use baton_engine::event::RunStart;
use baton_engine::team::Team;
use baton_runtime::teams::{self, TeamChoice};
use baton_store::new_id;
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::budget::Budget;
use super::{Texts, leaks, rewrite, texts_of};
use crate::evals::EvalCase;
use crate::evals::answers::answer;
use crate::evals::subject::{Subject, TrialResult};
use crate::rate::Rate;
use crate::triage::steps::object;
use crate::{Error, ErrorKind, Fault, Result};

pub(super) const BATCH: usize = 6;
const AT_A_TIME: usize = 4;

pub(super) struct Search<'a> {
    pub dataset_id: &'a str,
    pub subject: Subject,
    pub agent: Option<&'a str>,
    pub budget: &'a Budget,
    pub cancel: &'a CancellationToken,
    pub train: Vec<EvalCase>,
    pub validation: Vec<EvalCase>,
    pub test_size: usize,
}

pub(super) struct Found {
    pub best: Option<Texts>,
    pub validation: (Rate, Rate),
    pub tried: usize,
    pub refused: usize,
}

struct Candidate {
    texts: Texts,
    subject: Subject,
    /// One for each validation case.
    passes: Vec<bool>,
}

fn passed(results: &[TrialResult]) -> Vec<bool> {
    results.iter().map(|result| result.passed).collect()
}

fn wins(passes: &[bool]) -> usize {
    passes.iter().filter(|passed| **passed).count()
}

impl Search<'_> {
    pub async fn run(&self) -> Result<Found> {
        let passes = passed(&self.score(&self.subject, &self.validation).await?);
        let per_case = (self.budget.used() as f64 / self.validation.len() as f64).max(1.0);
        let batch_size = BATCH.min(self.train.len());
        // A round is begun only if the final test of both sides can still be paid for after it.
        let round = 1 + (per_case * (2 * batch_size + self.validation.len() + 2 * self.test_size) as f64).ceil() as u64;
        let mut pool = vec![Candidate {
            texts: texts_of(&self.subject.runner.team.team, self.agent),
            subject: self.subject.clone(),
            passes,
        }];
        let mut random = fastrand::Rng::with_seed(0);
        let mut unseen = Vec::new();
        let mut tried = 0;
        let mut refused = 0;
        let mut faultless = 0;
        while self.budget.left() >= round
            && faultless < self.train.len()
            && pool.iter().all(|one| one.passes.contains(&false))
        {
            if unseen.len() < batch_size {
                unseen.clone_from(&self.train);
                random.shuffle(&mut unseen);
            }
            let parent = pick(&pool, &mut random);
            let batch = unseen.split_off(unseen.len() - batch_size);
            let results = self.score(&parent.subject, &batch).await?;
            if results.iter().all(|result| result.passed) {
                faultless += batch_size;
                continue;
            }
            tried += 1;
            faultless = 0;
            let Some(texts) = self.reflect(&parent.texts, &batch, &results).await? else { continue };
            let joined = |texts: &Texts| texts.values().cloned().collect::<Vec<_>>().join("\n");
            let customers_texts = self.train.iter().flat_map(|case| {
                case.body.history.iter().map(|turn| turn.content.as_str()).chain([case.body.text.as_str()])
            });
            if leaks::copies(&joined(&texts), &joined(&parent.texts), customers_texts) {
                refused += 1;
                continue;
            }
            let Some(subject) = self.subject_with(&texts).await? else { continue };
            let new_results = self.score(&subject, &batch).await?;
            if wins(&passed(&new_results)) > wins(&passed(&results)) {
                let passes = passed(&self.score(&subject, &self.validation).await?);
                pool.push(Candidate { texts, subject, passes });
            }
        }
        let rate = |candidate: &Candidate| Rate::new(wins(&candidate.passes), candidate.passes.len());
        // Among equals the oldest wins, so the draft stands unless it is beaten.
        let (place, best) =
            pool.iter().enumerate().rev().max_by_key(|(_, candidate)| wins(&candidate.passes)).unwrap_or((0, &pool[0]));
        Ok(Found {
            best: (place > 0).then(|| best.texts.clone()),
            validation: (rate(&pool[0]), rate(best)),
            tried,
            refused,
        })
    }

    async fn score(&self, subject: &Subject, cases: &[EvalCase]) -> Result<Vec<TrialResult>> {
        let key = &new_id();
        let trials: Vec<_> = cases.iter().map(|case| subject.try_case(case, key, self.cancel)).collect();
        let results: Vec<TrialResult> = stream::iter(trials).buffered(AT_A_TIME).try_collect().await?;
        let all_failed = results.iter().all(|result| result.error.is_some());
        if all_failed && self.budget.left() > 0 {
            let cause = results.into_iter().find_map(|result| result.fault);
            return Err(Error::new(ErrorKind::Provider, cause.unwrap_or(Fault::NoMessage)));
        }
        Ok(results)
    }

    /// `None` for texts that make the team invalid, such as instructions with a broken tag.
    async fn subject_with(&self, texts: &Texts) -> Result<Option<Subject>> {
        let mut team = Team::clone(&self.subject.runner.team.team);
        rewrite(&mut team, self.agent, texts);
        if !team.problems().is_empty() {
            return Ok(None);
        }
        let frozen = teams::freeze(&self.subject.runner.session, &TeamChoice::Text { yaml: team.to_yaml()? }).await?;
        Ok(Some(self.subject.with_team(frozen)))
    }

    async fn reflect(&self, texts: &Texts, batch: &[EvalCase], results: &[TrialResult]) -> Result<Option<Texts>> {
        let failed = batch.iter().zip(results).filter(|(_, result)| !result.passed && result.error.is_none());
        let failures: Vec<Value> = failed.map(|(case, result)| describe_failure(case, result)).collect();
        let what = if self.agent.is_some() {
            "an agent's instructions, under its id"
        } else {
            "the definition of each ticket category, under its id"
        };
        let helpers = &self.subject.helpers;
        let start = RunStart {
            briefing: Some(format!("`current` holds {what}. Answer with the whole improved text under the same keys.")),
            output_schema: Some(object(texts.keys().map(|id| (id.as_str(), json!({"type": "string"}))))),
            ..helpers.start("proposer", json!({"current": texts, "failures": failures}).to_string())
        };
        let said = answer(helpers, start, self.dataset_id, &new_id(), self.cancel).await?.seen;
        let rewritten: Option<Texts> =
            texts.keys().map(|id| Some((id.clone(), said.fields[id].as_str()?.trim().to_owned()))).collect();
        Ok(rewritten.filter(|rewritten| rewritten != texts))
    }
}

/// A failed case as the proposer reads it.
fn describe_failure(case: &EvalCase, result: &TrialResult) -> Value {
    let unmet = result.checks.iter().filter(|check| !check.passed);
    let unmet: Vec<Value> = unmet.map(|unmet| json!({"expected": unmet.check, "found": unmet.found})).collect();
    json!({
        "earlier_turns": case.body.history,
        "text": case.body.text,
        "answer": result.output,
        "tools_called": result.tools,
        "unmet": unmet,
        "staff_note": case.body.note,
    })
}

/// One that no other beats on every case, with odds by how many cases it passes.
fn pick<'a>(pool: &'a [Candidate], random: &mut fastrand::Rng) -> &'a Candidate {
    let beats =
        |a: &Candidate, b: &Candidate| a.passes != b.passes && a.passes.iter().zip(&b.passes).all(|(a, b)| a >= b);
    let front = pool.iter().filter(|one| !pool.iter().any(|other| beats(other, one)));
    let lots: Vec<&Candidate> = front.flat_map(|one| std::iter::repeat_n(one, 1 + wins(&one.passes))).collect();
    random.choice(lots).unwrap_or(&pool[0])
}
