//! The kinds of error, by which programs tell them apart and the window chooses a headline.

use schemars::JsonSchema;
use serde::Serialize;
use strum::IntoStaticStr;
use ts_rs::TS;

/// Its names in JSON are released, so a variant is never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorKind {
    AgentGone,
    AlreadyDecided,
    AlreadySent,
    Busy,
    Cancelled,
    ChatUnfinished,
    ConsentNeeded,
    Damaged,
    Database,
    DatabaseUnavailable,
    Disk,
    DiskFull,
    Download,
    DraftFailed,
    DraftWaits,
    File,
    Forbidden,
    Internal,
    InternalSource,
    InvalidAddress,
    InvalidInput,
    InvalidTeam,
    KeyMissing,
    LastAdmin,
    LinkUsed,
    McpServer,
    ModelDamaged,
    NameHeldElsewhere,
    NewerDatabase,
    NoDrafter,
    NoEntry,
    NoKeyring,
    NoRoute,
    NoTriage,
    NotABackup,
    NotFound,
    NotMail,
    NotResumable,
    Otlp,
    Provider,
    ReadOnly,
    RepeatedReply,
    SameMailbox,
    SecretMissing,
    SecretName,
    ShortPassword,
    SignedOut,
    SingleSignOn,
    SmallBudget,
    Source,
    Stale,
    Taken,
    TooFewCases,
    TooLarge,
    TooMany,
    ToolRoles,
    Unchanged,
    UnknownCall,
    UnknownCategories,
    Unreachable,
    Wait,
    WrongPassword,
}

impl ErrorKind {
    /// Work that began and went wrong. Every other kind turns a call or its input down.
    pub(super) fn is_failure(self) -> bool {
        matches!(
            self,
            Self::Cancelled
                | Self::Damaged
                | Self::Database
                | Self::DatabaseUnavailable
                | Self::Disk
                | Self::DiskFull
                | Self::Download
                | Self::DraftFailed
                | Self::DraftWaits
                | Self::Internal
                | Self::McpServer
                | Self::ModelDamaged
                | Self::Otlp
                | Self::Provider
                | Self::ReadOnly
                | Self::Source
                | Self::Unreachable
        )
    }
}
