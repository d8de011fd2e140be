//! Teams to start from. A new workspace gets the triage one as its first version.

use baton_engine::team::Team;
use baton_store::Language;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::draft::{self, DraftView};
use crate::{Result, Session};

#[derive(Clone, Copy, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TeamTemplate {
    Triage,
    FrontDesk,
    StockCheck,
    Weather,
    KnowledgeAssistant,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TemplateChoice {
    pub template: TeamTemplate,
}

impl TeamTemplate {
    pub fn yaml(self, language: Language) -> &'static str {
        match (self, language) {
            (Self::Triage, Language::English) => include_str!("../../assets/teams/triage.en.yaml"),
            (Self::Triage, Language::Chinese) => include_str!("../../assets/teams/triage.zh-CN.yaml"),
            (Self::FrontDesk, _) => include_str!("../../assets/teams/front_desk.yaml"),
            (Self::StockCheck, _) => include_str!("../../assets/teams/stock_check.yaml"),
            (Self::Weather, _) => include_str!("../../assets/teams/weather.yaml"),
            (Self::KnowledgeAssistant, _) => include_str!("../../assets/teams/knowledge_assistant.yaml"),
        }
    }
}

/// Adds a template to the draft, so that trying a chat template does not take the inbox's triage away.
pub(crate) async fn apply(session: &Session, TemplateChoice { template }: TemplateChoice) -> Result<DraftView> {
    let added = Team::from_yaml(template.yaml(session.scope().language))?;
    draft::change(session, |team| {
        team.vars.extend(added.vars);
        team.agents.extend(added.agents);
        team.tools.extend(added.tools);
        team.guardrails.extend(added.guardrails);
        team.entry = added.entry;
        team.triage = added.triage.or(team.triage.take());
    })
    .await
}
