//! Triage that changes no ticket, by two teams side by side.

use baton_engine::team::Team;
use baton_runtime::providers::{ModelOptions, Models};
use baton_runtime::runs::Runner;
use baton_runtime::teams::FrozenTeam;
use baton_store::new_id;
use baton_store::tickets::Ticket;

use super::{BatchOptions, Case, TriageRules, Triager, photos};
use crate::classifier::{OnDevice, classifier, classifier_without, teach_the_same};
use crate::text::ticket_text;
use crate::{Error, Fault, Result, Session};

/// Where the two would ask a model the same, they share its answer.
pub(crate) struct Rehearsal {
    pub live: Triager,
    pub draft: Triager,
    key: String,
}

impl Rehearsal {
    /// Neither classifier has learned these tickets.
    pub async fn of(session: &Session, live: FrozenTeam, draft: FrozenTeam, tickets: &[Ticket]) -> Result<Self> {
        let options = BatchOptions::default();
        let on_device = unacquainted(session, &live, tickets).await?;
        let of_draft = if teach_the_same(&live.team, &draft.team) {
            on_device.clone()
        } else {
            unacquainted(session, &draft, tickets).await?
        };
        Ok(Self {
            live: Triager::rehearsing(session, live, on_device, &options).await?,
            draft: Triager::rehearsing(session, draft, of_draft, &options).await?,
            key: new_id(),
        })
    }

    pub async fn case_of(&self, ticket: &Ticket) -> Result<Case> {
        let photos = photos::allowed(self.live.runner.as_ref(), &ticket.id, None).await?;
        Ok(self.rehearsed(Case { photos, ..Case::of(ticket) }))
    }

    pub fn rehearsed(&self, case: Case) -> Case {
        Case { key: self.key.clone(), rehearsal: true, ..case }
    }
}

impl Triager {
    pub(super) async fn rehearsing(
        session: &Session,
        team: FrozenTeam,
        on_device: OnDevice,
        options: &BatchOptions,
    ) -> Result<Self> {
        let rules = TriageRules::at_desk(session, &team).await?;
        let runner = Runner::rehearsing(session, team, options.model.clone()).await?;
        let runner = Some(runner).filter(|runner| runner.models.has_provider() && !options.offline);
        Ok(Self { rules, on_device, runner, language: session.scope().language })
    }
}

async fn unacquainted(session: &Session, team: &FrozenTeam, tickets: &[Ticket]) -> Result<OnDevice> {
    let confirmed = tickets.iter().filter(|ticket| ticket.handling.confirmed_at.is_some());
    let seen: Vec<String> = confirmed.map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
    if seen.is_empty() { classifier(session, team).await } else { classifier_without(session, team, &seen).await }
}

/// Refuses two teams whose triage agents differ, where no agent can run: they would seem to be equal.
pub(crate) async fn require_comparable(session: &Session, a: &Team, b: &Team) -> Result<()> {
    let agents = |team: &Team| {
        let steps = team.triage.iter().flat_map(|triage| [&triage.classify, &triage.extract, &triage.route]);
        Vec::from_iter(steps.map(|id| team.part(team.reached_from(id.as_deref()))))
    };
    let has_steps = |team: &Team| team.triage.iter().any(|triage| triage.step_agents().next().is_some());
    let differ = (has_steps(a) || has_steps(b)) && agents(a) != agents(b);
    if differ && !Models::load(session, &ModelOptions::default()).await?.has_provider() {
        return Err(Error::bad_input(Fault::AgentsCannotRun));
    }
    Ok(())
}
