//! Writing results to stdout, and all else to stderr.

use std::fmt::Display;

use baton_app::api::remote::CommandOutput;
use baton_app::formats::ReadReport;
use baton_app::runtime::notices::Notice;

use crate::terminal;

pub fn line(text: impl Display) {
    terminal::write(CommandOutput::Stdout(format!("{text}\n")));
}

pub fn note(text: impl Display) {
    terminal::write(CommandOutput::Stderr(format!("{text}\n")));
}

/// For a noun whose plural ends in `s`, or in `ries` for its `ry`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => match noun.strip_suffix("ry") {
            Some(stem) => format!("{count} {stem}ries"),
            None => format!("{count} {noun}s"),
        },
    }
}

/// Someone else's text on one line, without the control characters that could steer a terminal.
pub fn plain(text: &str, most: usize) -> String {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    baton_app::engine::clip(&words.join(" "), most)
}

pub fn read_report(report: &ReadReport) {
    report.warnings.iter().for_each(|notice| note(format!("warning: {notice}")));
    report.problems.iter().for_each(|notice| note(format!("skipped: {notice}")));
    if let unlisted @ 1.. = (report.skipped as usize).saturating_sub(report.problems.len()) {
        note(format!("skipped: {unlisted} more"));
    }
}

/// Says what a notice warns of, if anything.
pub fn warn_of(notice: &Notice) {
    if let Notice::PromptCut { provider, model, tokens } = notice {
        note(format!(
            "warning: {provider} read only {tokens} tokens of a longer prompt, so {model} saw it cut. Raise the \
             server's context length (in Ollama, OLLAMA_CONTEXT_LENGTH)"
        ));
    }
}
