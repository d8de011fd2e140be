//! The first requests that the live team would send to one provider, about a made-up ticket.

use baton_engine::event::{Event, RunStart};
use baton_engine::model::Request;
use baton_engine::run::{RunState, next_request};
use baton_engine::team::Agent;
use baton_runtime::providers::settings::Provider;
use baton_runtime::teams;

use crate::knowledge::drafter;
use crate::{Error, Result, Session};

const MESSAGE: &str = "The kettle of order 10012345 has not arrived. Can I get my money back?";

pub(super) struct TeamRequest {
    /// The names of those that send it.
    pub agents: Vec<String>,
    pub model: String,
    pub request: Request,
}

/// Agents whose requests differ only in their texts share one.
pub(super) async fn team_requests(
    session: &Session,
    provider: &Provider,
    is_default: bool,
) -> Result<Vec<TeamRequest>> {
    let team = teams::published(session).await?.team;
    let steps = drafter::example_steps(session, &team);
    let mut requests: Vec<TeamRequest> = Vec::new();
    for (id, agent) in &team.agents {
        let Some(model) = model_at(provider, is_default, agent) else { continue };
        let step = steps.iter().find(|step| step.agent == *id);
        let mut state = RunState::default();
        state.apply(&Event::RunStarted(Box::new(RunStart {
            agent: id.clone(),
            input: MESSAGE.into(),
            facts: session.facts(),
            briefing: step.map(|step| step.briefing.clone()),
            output_schema: step.map(|step| step.schema.clone()),
            ..RunStart::default()
        })));
        let request = next_request(&team, &state).map_err(Error::bad_input)?;
        let name = team.agent_name(id).to_owned();
        match requests.iter_mut().find(|other| other.model == model && same_form(&other.request, &request)) {
            Some(other) => other.agents.push(name),
            None => requests.push(TeamRequest { agents: vec![name], model: model.to_owned(), request }),
        }
    }
    Ok(requests)
}

/// An agent that names neither provider nor model would follow this provider as soon as it became the default.
fn model_at<'a>(provider: &'a Provider, is_default: bool, agent: &'a Agent) -> Option<&'a str> {
    let serves_it = match &agent.provider {
        Some(name) => name.eq_ignore_ascii_case(&provider.name),
        None => is_default || agent.model.is_none(),
    };
    serves_it.then(|| agent.model.as_deref().unwrap_or(&provider.model))
}

fn same_form(one: &Request, other: &Request) -> bool {
    one.settings == other.settings && one.tools == other.tools && one.output == other.output
}
