//! Sends ended runs to an OTLP collector, one span a run: names, times and counts, and nobody's text.

use baton_adapters::http::Url;
use baton_adapters::telemetry::{Attribute, Span, Status, export_spans};
use baton_engine::event::output_text;
use baton_engine::now_ms;
use baton_runtime::locks::try_turn;
use baton_store::hash;
use baton_store::monitoring::RunFigures;
use serde_json::json;

use crate::{Error, ErrorKind, Fault, Result, Session};

pub(super) const EXPORTED_TO: &str = "otlp_exported_to";
const SPANS_A_REQUEST: usize = 500;
/// A run that ended this recently may not be committed yet.
const SETTLE_MS: i64 = 2_000;

fn span(run: &RunFigures) -> Span {
    let span_id = |run_id: &str| hash(&[run_id.as_bytes()])[..8].to_vec();
    let nanos = |ms: i64| ms.unsigned_abs() * 1_000_000;
    let mut attributes = vec![
        Attribute::text("gen_ai.operation.name", "invoke_agent"),
        Attribute::text("gen_ai.agent.name", &run.agent),
        Attribute::number("gen_ai.usage.input_tokens", run.usage.input_tokens.cast_signed()),
        Attribute::number("gen_ai.usage.output_tokens", run.usage.output_tokens.cast_signed()),
        Attribute::text("baton.run.id", &run.id),
        Attribute::text("baton.run.kind", output_text(&json!(run.kind))),
        Attribute::number("baton.run.requests", run.usage.requests.cast_signed()),
        Attribute::number("baton.run.tool_calls", run.tool_calls),
        Attribute::number("baton.run.handoffs", run.handoffs),
        Attribute::number("baton.run.guardrail_trips", run.guardrail_trips),
    ];
    if let Some(version) = run.version {
        attributes.push(Attribute::number("baton.team.version", version));
    }
    Span {
        trace_id: hash(&[run.subject_id.as_bytes()]).to_vec(),
        span_id: span_id(&run.id),
        parent_span_id: run.parent_id.as_deref().map(span_id).unwrap_or_default(),
        name: format!("invoke_agent {}", run.agent),
        start_time_unix_nano: nanos(run.started_at),
        end_time_unix_nano: nanos(run.ended_at),
        attributes,
        status: run.error_kind.clone().map(Status::error),
    }
}

pub(crate) async fn export_new(session: &Session) -> Result<()> {
    let Some(url) = super::settings(session, ()).await?.otlp_url.and_then(|url| Url::parse(&url).ok()) else {
        return Ok(());
    };
    let Some(_turn) = try_turn(session, &session.scope().workspace_id, "otlp").await? else { return Ok(()) };
    let exported_to = session.store.setting(EXPORTED_TO).await?;
    let until = now_ms() - SETTLE_MS;
    let mut runs = session.store.run_figures(exported_to).await?;
    runs.retain(|run| run.ended_at <= until);
    for chunk in runs.chunks(SPANS_A_REQUEST) {
        let spans = chunk.iter().map(span).collect();
        export_spans(url.clone(), spans).await.map_err(|cause| Error::new(ErrorKind::Otlp, Fault::verbatim(cause)))?;
    }
    if !runs.is_empty() {
        session.store.set_setting(&[], EXPORTED_TO, until).await?;
    }
    Ok(())
}
