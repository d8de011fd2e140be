//! The one error that crosses to the window and the command line.

mod causes;
mod kind;

use std::fmt::Display;
use std::path::Path;

use baton_engine::fault::Fault;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

pub use causes::{fault_of_notice, fault_of_problem};
pub use kind::ErrorKind;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, Serialize, TS, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "ApiError")]
#[schemars(rename = "ApiError")]
pub struct Error {
    /// The name of an [`ErrorKind`].
    #[ts(as = "ErrorKind")]
    #[schemars(with = "ErrorKind")]
    pub kind: &'static str,
    /// The fault in English, with the cause and the next step.
    pub message: String,
    /// The values that the kind's headline or a program needs.
    pub fields: Box<Map<String, Value>>,
    /// What the window words in the reader's language.
    pub fault: Box<Fault>,
    /// The call or its input was turned down and nothing changed: exit code 2 rather than 1.
    #[serde(skip)]
    pub refused: bool,
}

impl Error {
    pub fn new(kind: ErrorKind, fault: Fault) -> Self {
        Self {
            kind: kind.into(),
            message: fault.to_string(),
            fields: Box::default(),
            fault: fault.into(),
            refused: !kind.is_failure(),
        }
    }

    /// Something that a person typed cannot be used.
    pub fn bad_input(fault: Fault) -> Self {
        Self::new(ErrorKind::InvalidInput, fault)
    }

    /// A library failed where it should not, in its own words.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(ErrorKind::Internal, Fault::verbatim(cause))
    }

    /// The system cannot read or write a file that the user named.
    pub fn io(path: &Path, cause: &std::io::Error) -> Self {
        Self::in_file(path, Fault::of_cause(cause))
    }

    /// A library cannot use a file that the user named, in its own words.
    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::in_file(path, Fault::verbatim(cause))
    }

    /// Baton has found something wrong with a file that the user named.
    pub fn in_file(path: &Path, fault: Fault) -> Self {
        let cause = fault.to_string();
        Self::new(ErrorKind::File, fault.about(path.display())).with("path", path).with("cause", cause)
    }

    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.fields.insert(field.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// The same kind and fields with another fault.
    pub fn saying(self, fault: Fault) -> Self {
        Self { message: fault.to_string(), fault: fault.into(), ..self }
    }

    pub fn is(&self, kind: ErrorKind) -> bool {
        self.kind == <&str>::from(kind)
    }

    pub fn is_among(&self, kinds: &[ErrorKind]) -> bool {
        kinds.iter().any(|kind| self.is(*kind))
    }

    pub fn to_fault(&self) -> Fault {
        Fault::clone(&self.fault)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        *error.fault
    }
}
