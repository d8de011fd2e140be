//! An eval's result on stdout, as JSON or in words.

use baton_app::engine::event::output_text;
use baton_app::evals::report::EvalReport;
use serde_json::{Value, json};

use super::files::why_failed;
use crate::output;

pub(super) fn print(report: &EvalReport, as_json: bool) {
    let mut sides = report.outcomes.iter().flat_map(|outcome| &outcome.sides);
    if let Some(error) = sides.find_map(|side| side.error()) {
        output::note(format!("warning: provider errors are counted apart from wrong answers. The first: {error}"));
    }
    if as_json {
        caveats(report).into_iter().for_each(|caveat| output::note(format!("warning: {caveat}")));
        print_json(report);
    } else {
        print_words(report);
    }
}

fn print_json(report: &EvalReport) {
    for outcome in &report.outcomes {
        let own = &outcome.sides[0];
        output::line(json!({
            "text": outcome.case.body.text,
            "expected": outcome.expected,
            "category": own.category,
            "passed": own.passed,
            "flaky": own.flaky,
            "error": own.error(),
            "against_passed": outcome.sides.get(1).map(|side| side.passed),
        }));
    }
    output::line(totals(report));
}

pub(super) fn with_errors(report: &EvalReport) -> usize {
    report.outcomes.iter().filter(|outcome| outcome.sides.iter().any(|side| side.error().is_some())).count()
}

fn totals(report: &EvalReport) -> Value {
    let summary = &report.summary;
    let own = &summary.sides[0];
    let mut totals = json!({
        "cases": summary.cases,
        "accuracy": own.accuracy.share(),
        "interval": [own.accuracy.low, own.accuracy.high],
        "flaky": own.flaky,
        "errors": with_errors(report),
        "scored": own.accuracy.of,
        "usage": own.usage,
        "models": own.models,
        "on_device": own.on_device,
    });
    if let Value::Object(comparison) = json!(summary.comparison) {
        for (key, value) in comparison {
            totals[key] = value;
        }
        totals["against_accuracy"] = summary.sides[1].accuracy.share().into();
        totals["against_models"] = json!(summary.sides[1].models);
        totals["untested"] = json!(summary.untested);
    }
    totals
}

fn print_words(report: &EvalReport) {
    for outcome in &report.outcomes {
        let own = &outcome.sides[0];
        if own.passed == Some(false) {
            let text = output::plain(&outcome.case.body.text, 70);
            let why = output::plain(&why_failed(own), 100);
            output::line(format!("FAIL  {text}  ({why})"));
        }
    }
    sentences(report).into_iter().for_each(output::line);
}

/// The result in plain words, a sentence a line.
pub(super) fn sentences(report: &EvalReport) -> Vec<String> {
    let sides = report.summary.sides.iter().zip(["Accuracy", "Against"]).map(|(side, name)| {
        let [share, low, high] =
            [side.accuracy.share(), side.accuracy.low, side.accuracy.high].map(|share| share * 100.0);
        if side.accuracy.of == 0 {
            return format!("{name}: no case got an answer; {} with provider errors.", side.errors);
        }
        let models = Vec::from_iter(side.models.iter().map(|answering| output::plain(&answering.model, 80)));
        let ran = if models.is_empty() { String::new() } else { format!(" Answered by {}.", models.join(", ")) };
        format!(
            "{name}: {share:.1}% ({low:.1} to {high:.1}), {} of {} cases; {} flaky, {} with provider errors.{ran}",
            side.accuracy.count, side.accuracy.of, side.flaky, side.errors
        )
    });
    let verdict = report.summary.comparison.iter().map(|found| {
        let more = found.more_cases.map(|more| format!(" About {more} more cases would tell.")).unwrap_or_default();
        format!("{:?}: {} fixed, {} broken, p = {:.3}.{more}", found.verdict, found.fixed, found.broken, found.p)
    });
    let by_category = report.summary.comparison.iter().flat_map(|found| &found.by_category).map(|change| {
        format!("{}: {} broken and {} fixed, of {}.", change.id, change.broken, change.fixed, change.compared)
    });
    sides.chain(verdict).chain(by_category).chain(caveats(report)).collect()
}

/// What the figures are not about.
fn caveats(EvalReport { summary, .. }: &EvalReport) -> Vec<String> {
    let own = &summary.sides[0];
    let on_device = match own.on_device {
        0 => None,
        all if all == own.accuracy.of && own.usage.requests == 0 => Some(
            "No model was asked, so this scores only the on-device classifier or search, and no instruction.".into(),
        ),
        some => Some(format!("{some} of {} cases were decided on the device, with no model.", own.accuracy.of)),
    };
    let partial = summary.comparison.as_ref().filter(|found| found.not_compared > 0).map(|found| {
        format!("Only {} of {} cases were compared; the others may have broken.", found.compared, summary.cases)
    });
    let untested = (!summary.untested.is_empty()).then(|| {
        format!("Changed, but asked by none of these cases: {}.", output::plain(&summary.untested.join(", "), 300))
    });
    let unchecked = summary.comparison.iter().flat_map(|found| &found.unchecked).map(|moved| {
        let [from, to] = [&moved.from, &moved.to].map(|value| output::plain(value.as_deref().unwrap_or("none"), 80));
        format!(
            "Cases whose {} goes from {from} to {to}, which they do not check: {}.",
            output_text(&json!(moved.part)),
            moved.cases
        )
    });
    [on_device, partial, untested].into_iter().flatten().chain(unchecked).collect()
}
