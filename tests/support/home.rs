//! A throwaway user account: a folder, an environment that holds nothing of the developer's, and `baton` run in them.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use rusqlite::types::Value as Cell;
use serde_json::Value;
use tempfile::TempDir;

use super::{Database, ModelServer, Process, Served, runs_on_postgres};

/// Clones share the folder and the database, so `home.clone().env(..)` changes the environment of one command.
#[derive(Clone)]
pub struct Home {
    folder: Arc<TempDir>,
    env: BTreeMap<String, OsString>,
    postgres: Option<Arc<Database>>,
}

impl Default for Home {
    fn default() -> Self {
        Self::new()
    }
}

impl Home {
    /// With a copy of that fixture as its database.
    pub fn stored(name: &str) -> Self {
        Self::stored_on_sqlite(name).on_database_of_run()
    }

    pub fn stored_on_sqlite(name: &str) -> Self {
        let home = Self::on_sqlite();
        home.write("data/baton.db", fs::read(super::fixture(name)).unwrap());
        home
    }

    /// On the database that `BATON_TEST_ON` names.
    pub fn new() -> Self {
        if runs_on_postgres() { Self::on_postgres() } else { Self::on_sqlite() }
    }

    /// With an empty database of its own, and a master key.
    pub fn on_postgres() -> Self {
        Self::on(Database::create(""))
    }

    pub fn on(database: Database) -> Self {
        Self::on_sqlite().using(database)
    }

    fn using(self, database: Database) -> Self {
        let home = self.env("BATON_DATABASE_URL", &database.url).env("BATON_MASTER_KEY", Served::MASTER_KEY);
        Self { postgres: Some(Arc::new(database)), ..home }
    }

    /// Moves a desk from SQLite if the suite runs on PostgreSQL.
    pub fn on_database_of_run(self) -> Self {
        if runs_on_postgres() { self.migrated() } else { self }
    }

    /// Moves its desk from SQLite to PostgreSQL, and removes the file.
    pub fn migrated(self) -> Self {
        let database = Database::create("");
        self.baton(&["migrate", "--to", &database.url]).ok();
        fs::remove_dir_all(self.data()).unwrap();
        self.using(database)
    }

    /// The same database and environment, with a new folder.
    pub fn on_another_computer(&self) -> Self {
        assert!(self.is_on_postgres(), "only PostgreSQL is shared");
        let mut other = Self { postgres: self.postgres.clone(), ..Self::on_sqlite() };
        other.env = self.env.clone().into_iter().chain(other.env).collect();
        for name in ["PATH", "LANG"] {
            other.env.insert(name.into(), self.env[name].clone());
        }
        other
    }

    /// For a test of the file or the keyring, and for a computer that holds no desk.
    pub fn on_sqlite() -> Self {
        let folder = Arc::new(tempfile::Builder::new().prefix("baton-").tempdir().unwrap());
        let root = folder.path().to_owned();
        // Named even while no bus runs there, or a keyring client would look for the developer's own.
        let bus = format!("unix:path={}", root.join("bus").display());
        Self { folder, env: BTreeMap::new(), postgres: None }
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("LANG", "C.UTF-8")
            .env("HOME", &root)
            .env("XDG_RUNTIME_DIR", &root)
            .env("DBUS_SESSION_BUS_ADDRESS", &bus)
            .env("DBUS_SYSTEM_BUS_ADDRESS", &bus)
            .env("BATON_HOME", root.join("data"))
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.insert(name.into(), value.as_ref().into());
        self
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        self.env.get(name).and_then(|value| value.to_str()).filter(|value| !value.is_empty())
    }

    pub fn is_on_postgres(&self) -> bool {
        self.postgres.is_some()
    }

    /// Runs statements on its database, past Baton.
    #[track_caller]
    pub fn execute(&self, sql: &str) {
        match &self.postgres {
            Some(database) => drop(database.sql(sql)),
            None => self.sqlite().execute_batch(sql).unwrap(),
        }
    }

    /// The first column of a query's rows, which is of texts or integers. NULL is empty.
    #[track_caller]
    pub fn query(&self, sql: &str) -> Vec<String> {
        if let Some(database) = &self.postgres {
            return database.sql(sql);
        }
        let text = |cell: rusqlite::Result<Cell>| match cell.unwrap() {
            Cell::Null => String::new(),
            Cell::Integer(number) => number.to_string(),
            Cell::Text(text) => text,
            other => panic!("{other:?}"),
        };
        self.sqlite().prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(text).collect()
    }

    /// `rows` is what follows `FROM`.
    #[track_caller]
    pub fn count(&self, rows: &str) -> i64 {
        self.query(&format!("SELECT count(*) FROM {rows}"))[0].parse().unwrap()
    }

    fn sqlite(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data().join("baton.db")).unwrap()
    }

    /// Makes `server` the default provider, as the `OPENAI_*` variables do for a user.
    pub fn with_model(self, server: &ModelServer) -> Self {
        self.env("OPENAI_BASE_URL", server.base_url())
            .env("OPENAI_API_KEY", ModelServer::KEY)
            .env("OPENAI_MODEL", ModelServer::MODEL)
    }

    /// Lets Baton find the embedding model that `scripts/test` downloaded.
    pub fn with_embedding_model(self) -> Self {
        self.env("BATON_MODELS", std::env::var_os("BATON_MODELS").expect("BATON_MODELS, which scripts/test sets"))
    }

    /// A path in the folder that commands run in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `BATON_HOME`.
    pub fn data(&self) -> PathBuf {
        self.path("data")
    }

    /// Commands can name the file by `name` alone.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The files under `BATON_HOME` whose bytes hold `text`, and on PostgreSQL the columns that do.
    pub fn files_holding(&self, text: &str) -> Vec<PathBuf> {
        let holds = |bytes: Vec<u8>| bytes.windows(text.len()).any(|window| window == text.as_bytes());
        let files = if self.is_on_postgres() && !self.data().exists() { Vec::new() } else { files_under(&self.data()) };
        let columns = self.postgres.iter().flat_map(|database| database.columns_holding(text)).map(PathBuf::from);
        files.into_iter().filter(|path| fs::read(path).is_ok_and(holds)).chain(columns).collect()
    }

    /// Any program, in this folder and environment.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.env).current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_baton"));
        command.args(arguments);
        command
    }

    /// Runs `baton` to its end.
    pub fn baton(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    pub fn baton_with_input(&self, arguments: &[&str], input: &str) -> Outcome {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        Outcome::of(self.command(arguments).stdin(file))
    }

    /// Starts `baton` in the background. Dropping the result is a `kill -9`.
    pub fn spawn(&self, arguments: &[&str]) -> Process {
        Process::start(self.logged(&mut self.command(arguments)))
    }

    /// Sends the command's output to `background.log` in this folder.
    pub fn logged<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let log = || fs::File::options().create(true).append(true).open(self.path("background.log")).unwrap();
        command.stdout(log()).stderr(log())
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0, "")
    }

    /// Asserts the exit code, and that stderr holds `words`.
    #[track_caller]
    pub fn exits(self, code: i32, words: &str) -> Self {
        assert!(self.code == Some(code) && self.stderr.contains(words), "expected {code} and {words:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"));
        self.stdout.lines().map(parse).collect()
    }

    /// The last line of stdout.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.stdout.lines().last().unwrap_or_default()).unwrap_or_else(|_| panic!("{self:#?}"))
    }
}
