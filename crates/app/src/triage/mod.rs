//! Triage: classify, extract and route, chained in code. Each model step is an ordinary run.

mod batch;
mod cache;
mod cascade;
mod case;
pub mod experiment;
pub(crate) mod fields;
mod follow_up;
mod model_steps;
pub(crate) mod photos;
mod rehearsal;
mod routing;
mod sharing;
pub mod steps;
mod trial;
mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_engine::team::Triage;
use baton_runtime::teams::FrozenTeam;
use indexmap::IndexSet;

use crate::{Error, ErrorKind, Fault, Result, Session, desk};

pub use batch::{Batch, BatchOptions, DEFAULT_CONCURRENCY};
pub(crate) use batch::{start_waiting, take_up};
pub(crate) use cache::Answers;
pub(crate) use cascade::{Triaged, Triager};
pub(crate) use case::Case;
pub(crate) use fields::locate;
pub(crate) use rehearsal::{Rehearsal, require_comparable};
pub(crate) use routing::{Routed, comparison};
pub(crate) use sharing::OthersTickets;

/// All of a team's triage that needs no model: its categories, field patterns and routing rules.
#[derive(Clone)]
pub(crate) struct TriageRules {
    pub triage: Arc<Triage>,
    patterns: Arc<fields::Patterns>,
    routing: Arc<Vec<routing::Compiled>>,
    blocked: Arc<BTreeSet<String>>,
}

impl TriageRules {
    pub fn of(team: &FrozenTeam) -> Result<Self> {
        let missing = || Error::new(ErrorKind::NoTriage, Fault::NoTriage);
        let triage = team.team.triage.clone().ok_or_else(missing)?;
        let patterns = fields::compile(&triage).into();
        let routing = routing::compile(&triage).into();
        Ok(Self { triage: triage.into(), patterns, routing, blocked: Arc::default() })
    }

    /// With the desk's rules and blocked senders, as real tickets meet them.
    pub async fn at_desk(session: &Session, team: &FrozenTeam) -> Result<Self> {
        let mut rules = Self::of(team)?;
        let of_desk = desk::rules::in_force(session).await?.into_iter().map(routing::Compiled::of_desk);
        Arc::make_mut(&mut rules.routing).extend(of_desk);
        rules.blocked = desk::rules::blocked(session, ()).await?.into();
        Ok(rules)
    }

    /// Whether what the extractor finds can change a queue or a priority.
    pub fn routes_by_fields(&self) -> bool {
        self.triage.route.is_some() || self.routing.iter().any(routing::Compiled::reads_fields)
    }

    /// Those of the categories, then those of the rules.
    pub fn queues(&self) -> IndexSet<String> {
        let of_rules = self.routing.iter().filter_map(routing::Compiled::queue);
        self.triage.queues().into_iter().chain(of_rules).map(str::to_owned).collect()
    }
}
