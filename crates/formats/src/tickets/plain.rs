//! Messages that are only text: pasted, or in a `.txt` file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Import, ImportedTicket};
use crate::input::TextInput;
use crate::notice::Flow;
use crate::pattern::Pattern;
use crate::text::{is_blank, tidy};
use crate::{FileProblem, limits};

/// A first line that is only a salutation.
static SALUTATION: Pattern = Pattern::new(
    r"(?i)^(?:(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: [\w.]+){0,3} ?[,:]|(?:[您你]好|[尊亲親][敬爱愛]的\w{1,8})[，,：:])\s*\n",
);

/// Where one message ends and the next begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TextSplit {
    Lines,
    /// At empty lines.
    Paragraphs,
    /// At lines of three or more dashes or equals signs.
    Rules,
    /// It is all one message.
    Whole,
}

impl TextSplit {
    /// A letter is one message, whatever its empty lines.
    pub(super) fn guess(text: &str) -> Self {
        if text.lines().any(is_rule) {
            Self::Rules
        } else if SALUTATION.is_match(text) {
            Self::Whole
        } else if text.lines().any(is_blank) {
            Self::Paragraphs
        } else {
            Self::Lines
        }
    }

    pub(super) fn messages(self, text: &str) -> impl Iterator<Item = String> {
        let mut lines = text.lines().peekable();
        let is_gap = move |line: &str| match self {
            Self::Paragraphs => is_blank(line),
            Self::Rules => is_rule(line),
            Self::Lines | Self::Whole => false,
        };
        let next_message = move || {
            lines.peek()?;
            let longest = if self == Self::Lines { 1 } else { usize::MAX };
            let message: Vec<&str> = lines.by_ref().take(longest).take_while(|line| !is_gap(line)).collect();
            Some(message.join("\n").trim().to_owned())
        };
        std::iter::from_fn(next_message).filter(|message| !message.is_empty())
    }
}

fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.chars().all(|c| c == '-' || c == '=')
}

pub(super) fn read(text: &TextInput, import: &mut Import) -> Flow {
    let text = tidy(&text.all()?);
    if text.is_empty() {
        return Err(FileProblem::Empty.into());
    }
    let split = match import.options.split {
        Some(chosen) => chosen,
        // In a folder each file is one message.
        None if import.in_folder => TextSplit::Whole,
        None => TextSplit::guess(&text),
    };
    for (row, body) in (1..).zip(split.messages(&text)) {
        if body.len() > limits::TEXT_BYTES {
            import.skip(None, Some(row), FileProblem::text_too_long());
        } else {
            import.deliver(ImportedTicket { file: import.file.clone(), row, body, ..ImportedTicket::default() })?;
        }
    }
    Ok(())
}
