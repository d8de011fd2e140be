//! Which data goes where.

use std::collections::BTreeSet;

use baton_adapters::http::{Url, host_and_port, is_loopback};
use baton_runtime::providers::Models;
use baton_runtime::teams;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::sources::{self, SourceConfig};
use crate::{Result, Session, alerts, monitoring};

pub use crate::released::privacy::*;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, TS, JsonSchema)]
pub struct DataFlow {
    /// What is sent: a stable code, by which the window words it.
    pub data: &'static str,
    pub host: String,
    pub local: bool,
}

/// By the live team and today's settings.
pub(crate) async fn flows(session: &Session, (): ()) -> Result<BTreeSet<DataFlow>> {
    let team = teams::published(session).await?.team;
    let models = Models::load(session, &Default::default()).await?;
    let triage = team.triage.clone().unwrap_or_default();
    let mut flows = BTreeSet::new();
    let mut add =
        |data, host: Option<(String, bool)>| flows.extend(host.map(|(host, local)| DataFlow { data, host, local }));
    for (id, agent) in &team.agents {
        let steps = [
            (&triage.classify, "classify"),
            (&triage.extract, "ticket"),
            (&triage.route, "ticket"),
            (&triage.draft, "draft"),
        ];
        let roles: Vec<&str> =
            steps.into_iter().filter(|(step, _)| step.as_ref() == Some(id)).map(|(_, data)| data).collect();
        let texts = if roles.is_empty() { vec!["chat"] } else { roles };
        for data in texts.into_iter().chain(models.policy().photos.then_some("photos")) {
            agent.targets().iter().for_each(|target| add(data, models.host(target)));
        }
    }
    let at = |url: &str| Url::parse(url).ok().map(|url| (host_and_port(&url), is_loopback(&url)));
    team.tools.values().filter_map(|tool| tool.url.as_deref()).for_each(|url| add("tool", at(url)));
    for source in sources::list(session, ()).await? {
        match source.config {
            SourceConfig::Imap(mail) => add("reply", mail.smtp.and_then(|smtp| at(&format!("smtp://{}", smtp.host)))),
            SourceConfig::Zendesk(zendesk) => add("helpdesk", at(&zendesk.url)),
            SourceConfig::Webhook { url } => add("webhook", at(&url)),
            SourceConfig::Folder { .. } => {}
        }
    }
    for host in alerts::channels(session).await?.into_iter().filter_map(|channel| channel.host) {
        add("alert", at(&format!("https://{host}")));
    }
    add("traces", monitoring::settings(session, ()).await?.otlp_url.as_deref().and_then(at));
    Ok(flows)
}
