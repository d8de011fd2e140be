//! A chat as a file: Markdown to read, or JSON for programs.

use std::path::PathBuf;

use baton_runtime::input::ById;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::ChatView;
use super::timeline::ChatLine;
use crate::{Error, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct ChatExport {
    pub id: String,
    /// JSON if it ends in `.json`, otherwise Markdown.
    pub path: PathBuf,
}

pub(crate) async fn export(session: &Session, ChatExport { id, path }: ChatExport) -> Result<()> {
    let view = super::get(session, ById { id: id.clone() }).await?;
    let contents = if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
        serde_json::to_string_pretty(&view).map_err(|error| Error::file(&path, error))?
    } else {
        markdown(&view, &session.scope().user_name)
    };
    tokio::fs::write(&path, contents).await.map_err(|error| Error::io(&path, &error))?;
    session.audit(baton_store::audit::Action::Exported, "chat", serde_json::json!({"id": id, "path": path})).await
}

fn markdown(view: &ChatView, user: &str) -> String {
    let mut blocks = vec![format!("# {}", view.chat.title)];
    for exchange in &view.exchanges {
        blocks.extend([format!("## {user}"), exchange.text.clone()]);
        for line in &exchange.lines {
            match line {
                ChatLine::Text { agent, text, structured } => {
                    blocks.extend([format!("## {agent} (AI)"), if *structured { code(text) } else { text.clone() }]);
                }
                ChatLine::Tool { name, arguments, output, .. } | ChatLine::Earlier { name, arguments, output } => {
                    blocks.push(code(&format!("{name}({arguments})\n{}", output.as_deref().unwrap_or_default())));
                }
                ChatLine::Handoff { to } => blocks.push(format!("→ {to}")),
                ChatLine::CutOff => blocks.push("*(cut off)*".into()),
                ChatLine::Empty => blocks.push("*(no answer)*".into()),
                ChatLine::Masked { .. } | ChatLine::PromptCut { .. } | ChatLine::Retrying { .. } => {}
            }
        }
        blocks.extend(exchange.failure.iter().map(|failure| code(&failure.message)));
    }
    blocks.join("\n\n") + "\n"
}

/// Indented rather than fenced, so that no text can close the block.
fn code(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
