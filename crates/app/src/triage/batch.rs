//! Triaging many tickets. The tickets' own status is the queue, so a batch that was killed is simply run again.

use std::future::ready;
use std::time::Duration;

use baton_learn::floats;
use baton_runtime::jobs::{self, Progress};
use baton_runtime::locks;
use baton_runtime::providers::{ModelOptions, Models};
use baton_runtime::runs::{Resumed, Runner};
use baton_runtime::teams::{self, FrozenTeam};
use baton_store::hash;
use baton_store::runs::RunKind;
use baton_store::tickets::{CacheEntry, Hash, Ticket, TicketStatus, TriageResult};
use futures::{FutureExt, StreamExt, TryStreamExt, stream};
use serde_json::json;

use super::cache::{self, Answers};
use super::cascade::Triaged;
use super::sharing::{Claim, OthersTickets, Round};
use super::trial::{Decided, Side};
use super::{Case, TriageRules, Triager, experiment, photos};
use crate::classifier::{Assessment, classifier, take_in_tickets};
use crate::text::ticket_text;
use crate::{ErrorKind, Result, Session};

pub const DEFAULT_CONCURRENCY: usize = 10;
const CHUNKS_AT_A_TIME: usize = 2;
const BUSY_WAIT: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct BatchOptions {
    pub offline: bool,
    pub concurrency: usize,
    pub use_cache: bool,
    pub model: ModelOptions,
}

impl Default for BatchOptions {
    fn default() -> Self {
        Self { offline: false, concurrency: DEFAULT_CONCURRENCY, use_cache: true, model: ModelOptions::default() }
    }
}

impl BatchOptions {
    /// The defaults, with `concurrency` tickets at a time, or else as many as the default provider is set to take.
    pub async fn at_a_time(session: &Session, concurrency: Option<usize>) -> Result<Self> {
        let of_provider = Models::load(session, &ModelOptions::default()).await?.default_concurrency();
        Ok(Self { concurrency: concurrency.or(of_provider).unwrap_or(DEFAULT_CONCURRENCY), ..Self::default() })
    }
}

#[derive(Clone)]
pub struct Batch {
    pub(super) session: Session,
    pub(super) team: FrozenTeam,
    rules: TriageRules,
    runner: Option<Runner>,
    pub(super) options: BatchOptions,
    /// In an experiment.
    pub(super) side: Option<Side>,
    others: OthersTickets,
}

/// A chunk's tickets that still wait, each with what the classifier sees in it.
struct Assessed {
    triager: Triager,
    tickets: Vec<(Ticket, Assessment)>,
    claim: Claim,
}

impl Batch {
    /// Refuses a team that cannot triage, before anything is imported for it.
    pub async fn prepare(session: &Session, team: FrozenTeam, options: BatchOptions) -> Result<Self> {
        let rules = TriageRules::at_desk(session, &team).await?;
        let steps = [&rules.triage.classify, &rules.triage.extract, &rules.triage.route];
        let has_steps = steps.iter().any(|step| step.is_some());
        let mut runner = None;
        if has_steps && !options.offline && Models::load(session, &options.model).await?.has_provider() {
            let asking = Runner::new(session, team.clone(), options.model.clone().streamed()).await?;
            let agents = steps.into_iter().flatten().filter_map(|id| team.team.agents.get(id));
            for target in agents.filter_map(|agent| agent.targets().into_iter().next()) {
                asking.models.warm(target);
            }
            runner = Some(asking);
        }
        Ok(Self { session: session.clone(), team, rules, runner, options, side: None, others: OthersTickets::WaitFor })
    }

    pub(crate) fn with_others(self, others: OthersTickets) -> Self {
        Self { others, ..self }
    }

    pub fn uses_models(&self) -> bool {
        self.runner.is_some()
    }

    /// Triages those of these tickets that wait for it. With the live team, an experiment has its share of them.
    pub async fn run(&self, numbers: &[i64], progress: &Progress) -> Result<()> {
        progress.set_total(numbers.len() as u64);
        match experiment::running_beside(&self.session, &self.team).await? {
            Some((experiment, candidate)) => self.run_beside(&experiment, candidate, numbers, progress).await?,
            None => self.run_all(numbers, progress).await?,
        }
        take_in_tickets(&self.session, &self.team).await
    }

    pub(super) async fn run_all(&self, numbers: &[i64], progress: &Progress) -> Result<()> {
        let mut left = self.run_round(numbers, progress).await?;
        while !left.is_empty() && self.others == OthersTickets::WaitFor && !progress.cancel.is_cancelled() {
            tokio::time::sleep(BUSY_WAIT).await;
            left = self.run_round(&left, progress).await?;
        }
        if left.len() < numbers.len() {
            tracing::info!(tickets = progress.job().done, "a batch ended");
        }
        Ok(())
    }

    /// Returns the numbers of those that another process has.
    async fn run_round(&self, numbers: &[i64], progress: &Progress) -> Result<Vec<i64>> {
        let round = &Round::new(&self.session, self.uses_models());
        let chunks = stream::iter(round.chunks(numbers)).take_while(|_| ready(!progress.cancel.is_cancelled()));
        let assessed = chunks.map(|chunk| self.assess(round, chunk, progress)).buffered(CHUNKS_AT_A_TIME);
        let assessed = assessed.try_filter_map(|chunk| ready(Ok(chunk)));
        if self.uses_models() {
            let one_by_one = |Assessed { triager, tickets, claim }| {
                stream::iter(tickets).map(move |(ticket, seen)| Ok((triager.clone(), ticket, seen, claim.clone())))
            };
            let ask = |(triager, ticket, seen, claim)| {
                self.ask_models(triager, ticket, seen, progress).inspect(|_| drop::<Claim>(claim))
            };
            assessed.map_ok(one_by_one).try_flatten().try_for_each_concurrent(self.options.concurrency, ask).await?;
        } else {
            assessed.try_for_each_concurrent(CHUNKS_AT_A_TIME, |chunk| self.decide_on_device(chunk, progress)).await?;
        }
        Ok(round.passed_over())
    }

    /// Asks for the classifier each time, so that corrections made during a batch count in it.
    pub(super) async fn triager(&self) -> Result<Triager> {
        Ok(Triager {
            rules: self.rules.clone(),
            on_device: classifier(&self.session, &self.team).await?,
            runner: self.runner.clone(),
            language: self.session.scope().language,
        })
    }

    async fn assess(&self, round: &Round<'_>, numbers: Vec<i64>, progress: &Progress) -> Result<Option<Assessed>> {
        let Some(claim) = round.claim(&numbers).await? else { return Ok(None) };
        let asked = numbers.len();
        let mut tickets = self.session.store.tickets_numbered(numbers).await?;
        tickets.retain(|ticket| ticket.handling.status == TicketStatus::New);
        progress.advance((asked - tickets.len()) as u64);
        if tickets.is_empty() {
            return Ok(None);
        }
        let triager = self.triager().await?;
        let texts = tickets.iter().map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
        let (seen, vectors) = triager.assess_and_embed(texts).await?;
        if !vectors.is_empty() {
            let vectors =
                tickets.iter().zip(vectors).map(|(ticket, vector)| (ticket.number, floats::to_bytes(&vector)));
            self.session.store.save_ticket_vectors(vectors.collect()).await?;
        }
        Ok(Some(Assessed { triager, tickets: tickets.into_iter().zip(seen).collect(), claim }))
    }

    async fn decide_on_device(&self, chunk: Assessed, progress: &Progress) -> Result<()> {
        let Assessed { triager, tickets, claim: _kept_to_the_end } = chunk;
        let (mut results, mut decided) = (Vec::new(), Vec::new());
        for (ticket, seen) in tickets {
            let case = Case::of(&ticket);
            let triaged = triager.decide(&case, seen.clone(), Answers::default(), &progress.cancel).await?;
            decided.extend(self.side.is_some().then(|| Decided::new(case, seen, &triaged)));
            results.push(self.result(&ticket, triaged, None));
        }
        let count = results.len() as u64;
        self.session.store.record_triage(results).await?;
        self.note(decided).await?;
        progress.advance(count);
        Ok(())
    }

    async fn ask_models(&self, triager: Triager, ticket: Ticket, seen: Assessment, progress: &Progress) -> Result<()> {
        let store = &self.session.store;
        let photos = match photos::allowed(self.runner.as_ref(), &ticket.id, None).await {
            Err(error) if error.is(ErrorKind::NotFound) => return Ok(()),
            photos => photos?,
        };
        let case = Case { photos, ..Case::of(&ticket) };
        let cancel = &progress.cancel;
        let policy = self.runner.as_ref().map(|runner| runner.models.policy().cache).unwrap_or_default();
        // The same words with another photo are another question.
        let cached =
            self.runner.as_ref().filter(|_| self.options.use_cache && !policy.bypass && case.photos.is_empty());
        let context = cached.map(|runner| cache::context(runner, case.sender.as_deref()));
        // Of two equal texts in one batch, the second waits for the first one's answer.
        let lock_name = if context.is_some() { ticket.text_key } else { hash(&[ticket.id.as_bytes()]) };
        let _turn = locks::in_process(&self.session, lock_name).await;
        while !cancel.is_cancelled() {
            let known = match context.filter(|_| ticket.attempt == 0) {
                Some(context) => store.cached_answers::<Answers>(ticket.text_key, context).await?,
                None => None,
            };
            match triager.decide(&case, seen.clone(), known.unwrap_or_default().still_fresh(policy), cancel).await {
                Ok(triaged) => {
                    let decided = self.side.is_some().then(|| Decided::new(case, seen, &triaged));
                    store.record_triage(vec![self.result(&ticket, triaged, context)]).await?;
                    self.note(Vec::from_iter(decided)).await?;
                }
                // Another process has this ticket. Once it lets go, its finished steps are read rather than repeated.
                Err(error) if error.is(ErrorKind::Busy) => {
                    tokio::time::sleep(BUSY_WAIT).await;
                    continue;
                }
                // Cancelled, or erased meanwhile.
                Err(error) if error.is_among(&[ErrorKind::Cancelled, ErrorKind::Stale, ErrorKind::NotFound]) => {
                    return Ok(());
                }
                Err(error) => return Err(error),
            }
            progress.advance(1);
            break;
        }
        Ok(())
    }

    fn result(&self, ticket: &Ticket, triaged: Triaged, context: Option<Hash>) -> TriageResult {
        TriageResult {
            number: ticket.number,
            attempt: ticket.attempt,
            team_id: self.team.id.clone(),
            version: self.team.version,
            cache: context
                .filter(|_| triaged.is_worth_caching)
                .map(|context| CacheEntry { context, answers: json!(triaged.answers) }),
            outcome: triaged.outcome,
        }
    }
}

/// Triages, in the background and with the live team, every ticket and follow-up that waits.
pub(crate) async fn start_waiting(session: &Session) -> Result<()> {
    if session.store.ticket_counts().await?.untriaged == 0 {
        return Ok(());
    }
    let options = BatchOptions::at_a_time(session, None).await?;
    let batch = Batch::prepare(session, teams::published(session).await?, options).await?;
    jobs::start(session, "triage", async move |session, progress| {
        let _turn = locks::in_process(&session, hash(&[session.scope().workspace_id.as_bytes()])).await;
        let waiting = session.store.untriaged_tickets().await?;
        batch.run(&waiting, &progress).await?;
        batch.follow_up(&progress).await
    });
    Ok(())
}

/// Goes on with a ticket, one of whose steps has just been let through.
pub(crate) async fn take_up(Resumed { runner, run, ended, .. }: &Resumed) -> Result<()> {
    if !ended || !matches!(run.kind, RunKind::Classify | RunKind::Extract | RunKind::Route) {
        return Ok(());
    }
    let session = &runner.session;
    let number = session.store.ticket(&run.subject_id).await?.number;
    let options = BatchOptions { model: runner.options.clone(), ..BatchOptions::default() };
    let batch = Batch::prepare(session, runner.team.clone(), options).await?;
    let running = experiment::running_beside(session, &teams::published(session).await?).await?;
    let side = running.and_then(|(experiment, _)| Side::of_team(&experiment, &runner.team.id));
    let batch = Batch { side, ..batch };
    session.store.requeue_tickets(vec![number], false).await?;
    jobs::run(session, "triage", async move |_, progress| batch.run_all(&[number], &progress).await).await
}
