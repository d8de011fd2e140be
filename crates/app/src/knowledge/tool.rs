//! The `knowledge` kind of tool. What it may see is set on the tool: a model's arguments can only narrow that.

use baton_engine::run::ToolCall;
use baton_engine::team::KnowledgeAudience;
use serde_json::json;

use super::search::{DEFAULT_HITS, KnowledgeQuery, search};
use crate::Session;

const MOST_HITS: i64 = 10;
const EMPTY_TRIES: usize = 3;
/// Neither repeats the query, so that an answer's evidence cannot cite what was only asked for.
const NOTHING: &str = "Nothing found. Try other words.";
const STOP: &str = "Nothing found. Stop searching, and say that no article covers this.";

pub(crate) async fn answer_tool(session: &Session, call: &ToolCall<'_>, for_customer: bool) -> Result<String, String> {
    let asked = call.arguments["category"].as_str().filter(|name| !name.trim().is_empty()).map(str::to_owned);
    let query = KnowledgeQuery {
        query: call.arguments["query"].as_str().unwrap_or_default().to_owned(),
        top_k: call.arguments["top_k"].as_i64().map_or(DEFAULT_HITS, |count| count.clamp(1, MOST_HITS) as usize),
        category: call.tool.category.clone().or(asked),
        internal: call.tool.audience == KnowledgeAudience::Internal && !for_customer,
    };
    let mut hits = search(session, query).await.map_err(|error| error.message)?;
    hits.retain(|hit| call.tool.min_score.is_none_or(|least| f64::from(hit.score) >= least));
    if hits.is_empty() {
        let tries = 1 + call.earlier_results.iter().filter(|result| [NOTHING, STOP].contains(&result.as_str())).count();
        return Ok(if tries < EMPTY_TRIES { NOTHING } else { STOP }.into());
    }
    Ok(json!(Vec::from_iter(hits.iter().map(|hit| json!({"source": hit.title, "snippet": hit.snippet})))).to_string())
}
