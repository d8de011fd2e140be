//! What a server and its clients agree on. Above all, a remote call names files by handles and never by paths.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use baton_adapters::http::{Url, is_loopback};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::{TS, TypeVisitor};

use super::CallVisitor;
use crate::{Error, ErrorKind, Fault, Result};

/// Begins the handle of an uploaded file or folder: `upload:ID/NAME`.
pub const UPLOAD: &str = "upload:";
/// Comes before the name of a file that a call is to write: `download:NAME`.
pub const DOWNLOAD: &str = "download:";
/// The answer's header that says where that file can then be fetched.
pub const DOWNLOAD_HEADER: &str = "baton-download";
pub const MOST_UPLOAD_BYTES: u64 = 512 << 20;
pub const MOST_CALL_BYTES: u64 = 8 << 20;
/// A server says something on a socket at least this often.
pub const PULSE_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileUse {
    Read,
    Write,
    /// It would reach the server's own disk, so only the operator may name it.
    Operator,
}

/// Where in each call's input a path stands. A server refuses a call that takes one and is missing here.
pub const FILE_INPUTS: &[(&str, &str, FileUse)] = &[
    ("imports.preview", "/source/path", FileUse::Read),
    ("imports.run", "/source/path", FileUse::Read),
    ("knowledge.add", "/paths", FileUse::Read),
    ("learning.learn", "/path", FileUse::Read),
    ("learning.propose_categories", "/source/path", FileUse::Read),
    ("learning.adopt_categories", "/source/path", FileUse::Read),
    ("teams.import", "/path", FileUse::Read),
    ("datasets.add", "/source/path", FileUse::Read),
    ("tools.import_table", "/path", FileUse::Read),
    ("chats.send", "/photos", FileUse::Read),
    ("drafts.upload", "/paths", FileUse::Read),
    ("tickets.save_attachment", "/path", FileUse::Write),
    ("tickets.export", "/path", FileUse::Write),
    ("teams.export", "/path", FileUse::Write),
    ("datasets.export", "/path", FileUse::Write),
    ("chats.export", "/path", FileUse::Write),
    ("audit.export", "/path", FileUse::Write),
    ("learning.download", "/folder", FileUse::Operator),
    ("sources.save", "/config/path", FileUse::Operator),
    ("sources.test", "/config/path", FileUse::Operator),
];

/// They reach every workspace.
const OPERATORS_CALLS: [&str; 4] = ["upkeep.backups", "upkeep.back_up", "upkeep.restore", "upkeep.cancel_restore"];

/// The texts in a call's input that stand for files, and what the call does with them.
pub fn files_in<'a>(call: &str, input: &'a mut Value) -> Vec<(&'a mut Value, FileUse)> {
    let Some((_, pointer, file_use)) = FILE_INPUTS.iter().find(|(name, ..)| *name == call) else { return Vec::new() };
    match input.pointer_mut(pointer) {
        None | Some(Value::Null) => Vec::new(),
        Some(Value::Array(paths)) => paths.iter_mut().map(|path| (path, *file_use)).collect(),
        Some(path) => vec![(path, *file_use)],
    }
}

pub fn operator_only() -> Error {
    Error::new(ErrorKind::Forbidden, Fault::OperatorOnly)
}

pub fn too_large(bytes: u64) -> Error {
    Error::new(ErrorKind::TooLarge, Fault::TooLarge { bytes })
}

pub fn is_operators(call: &str) -> bool {
    OPERATORS_CALLS.contains(&call) || takes_path(call) && FILE_INPUTS.iter().all(|(name, ..)| *name != call)
}

/// Found from the input's type.
pub fn takes_path(call: &str) -> bool {
    INPUTS.0.get(call).is_some_and(|types| types.all.contains(&TypeId::of::<PathBuf>()))
}

/// Readies what a remote caller sent for [`super::dispatch`].
pub fn normalised(call: &str, input: Value) -> Result<Value> {
    let takes_nothing = INPUTS.0.get(call).is_some_and(|types| types.own == TypeId::of::<()>());
    let is_list = |part: &str| input.pointer(part).is_some_and(Value::is_array);
    // Serde also reads a struct from a list, where a path would pass without its name.
    let hides_path = takes_path(call) && ["", "/source", "/config"].into_iter().any(is_list);
    match input {
        _ if hides_path => Err(Error::bad_input(Fault::PathOnServer)),
        Value::Object(fields) if takes_nothing && fields.is_empty() => Ok(Value::Null),
        input => Ok(input),
    }
}

static INPUTS: LazyLock<Inputs> = LazyLock::new(|| {
    let mut inputs = Inputs(HashMap::new());
    super::visit_calls(&mut inputs);
    inputs
});

struct Inputs(HashMap<&'static str, InputTypes>);

struct InputTypes {
    own: TypeId,
    all: HashSet<TypeId>,
}

impl CallVisitor for Inputs {
    fn call<Input: TS + 'static, Output>(&mut self, name: &'static str) {
        let mut types = InputTypes { own: TypeId::of::<Input>(), all: HashSet::new() };
        types.visit::<Input>();
        self.0.insert(name, types);
    }
}

impl TypeVisitor for InputTypes {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.all.insert(TypeId::of::<T>()) {
            T::visit_dependencies(self);
            T::visit_generics(self);
        }
    }
}

/// A server's address without a slash at its end. Passwords and tokens cross plain HTTP only on this computer.
pub fn server_address(text: &str) -> Result<String> {
    let is_safe = |url: &Url| url.scheme() == "https" || url.scheme() == "http" && is_loopback(url);
    let is_bare = |url: &Url| url.path() == "/" && url.query().is_none() && !url.authority().contains('@');
    let url = Url::parse(text.trim()).ok().filter(is_safe).filter(is_bare);
    Ok(url.ok_or_else(|| Error::new(ErrorKind::InvalidAddress, Fault::ServerAddress))?.origin().ascii_serialization())
}

/// A line of the command line, for a server to carry out.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RemoteCommand {
    pub arguments: Vec<String>,
    /// The handle for each path among the arguments.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub stdin: String,
}

/// One line of JSON in the answer to a [`RemoteCommand`].
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CommandOutput {
    Stdout(String),
    Stderr(String),
    /// The file for that path has been written, and can be fetched from there.
    File {
        path: String,
        from: String,
    },
    Exit(u8),
    /// Keeps a proxy from ending a quiet connection.
    Pulse,
}
