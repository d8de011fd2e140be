//! PostgreSQL for tests: a database for each on the suite's server, and servers that a test may stop.

use std::path::PathBuf;
use std::process::Command;

use postgres::{Client, NoTls, SimpleQueryMessage};
use tempfile::TempDir;

use super::Outcome;

/// Whether this run of the suite gives each `Home` a PostgreSQL database.
pub fn runs_on_postgres() -> bool {
    match std::env::var("BATON_TEST_ON").unwrap_or_default().as_str() {
        "" | "sqlite" => false,
        "postgres" => true,
        other => panic!("BATON_TEST_ON is sqlite or postgres, not {other}"),
    }
}

/// On a thread of its own, since the driver refuses one of another runtime's.
fn connected<T: Send>(
    url: &str,
    work: impl FnOnce(&mut Client) -> Result<T, postgres::Error> + Send,
) -> Result<T, postgres::Error> {
    std::thread::scope(|scope| scope.spawn(|| work(&mut Client::connect(url, NoTls)?)).join().unwrap())
}

/// An empty database, which is dropped with this.
pub struct Database {
    pub url: String,
    name: String,
    admin_url: String,
}

impl Database {
    /// On the suite's server. `options` are those of `CREATE DATABASE`.
    pub fn create(options: &str) -> Self {
        let admin_url = std::env::var("BATON_TEST_POSTGRES").expect("BATON_TEST_POSTGRES: see tests/postgres/mod.rs");
        Self::create_at(admin_url, options)
    }

    fn create_at(admin_url: String, options: &str) -> Self {
        let name = format!("baton_{:016x}", fastrand::u64(..));
        connected(&admin_url, |admin| admin.batch_execute(&format!("CREATE DATABASE {name} {options}"))).unwrap();
        Self { url: format!("{}/{name}", admin_url.rsplit_once('/').unwrap().0), name, admin_url }
    }

    /// Runs statements, and gives the first column of their rows.
    #[track_caller]
    pub fn sql(&self, sql: &str) -> Vec<String> {
        let answers = connected(&self.url, |db| db.simple_query(sql)).unwrap();
        let first_cell = |answer: &SimpleQueryMessage| match answer {
            SimpleQueryMessage::Row(row) => Some(row.get(0).unwrap_or_default().to_owned()),
            _ => None,
        };
        answers.iter().filter_map(first_cell).collect()
    }

    /// Each `table.column` that holds `text` in some row.
    pub fn columns_holding(&self, text: &str) -> Vec<String> {
        let probes = self.sql(
            "SELECT format('SELECT %L FROM sought WHERE EXISTS (SELECT FROM %I WHERE position(needle IN %s) > 0)',
                 table_name || '.' || column_name, table_name,
                 format(CASE data_type WHEN 'bytea' THEN '%I' ELSE 'convert_to(%I::text, ''UTF8'')' END, column_name))
             FROM information_schema.columns WHERE table_schema = current_schema()",
        );
        assert!(!probes.is_empty(), "the database has no tables");
        let hex: String = text.bytes().map(|byte| format!("{byte:02x}")).collect();
        let probes = probes.join(" UNION ALL ");
        self.sql(&format!("SET jit = off; WITH sought (needle) AS (SELECT decode('{hex}', 'hex')) {probes}"))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        connected(&self.admin_url, |admin| admin.batch_execute(&format!("DROP DATABASE {} (FORCE)", self.name))).ok();
    }
}

/// A PostgreSQL server of one test's own.
pub struct Cluster {
    folder: TempDir,
    settings: Vec<String>,
    pub admin_url: String,
}

impl Cluster {
    /// Each setting is `name=value`.
    pub fn start(settings: &[&str]) -> Self {
        let folder = tempfile::Builder::new().prefix("baton-postgres-").tempdir().unwrap();
        let settings = settings.iter().map(ToString::to_string).collect();
        let mut cluster = Self { folder, settings, admin_url: String::new() };
        cluster.admin_url = cluster.start_again();
        cluster
    }

    fn script(&self, action: &str) -> Command {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/postgres"));
        command.arg(action).arg(self.folder.path());
        command
    }

    /// Gives the administrator's URL, which stays the same.
    pub fn start_again(&self) -> String {
        Outcome::of(self.script("start").args(&self.settings)).ok().stdout.trim().into()
    }

    /// `fast`, or `immediate`, which is a crash.
    pub fn stop(&self, mode: &str) {
        Outcome::of(self.script("stop").arg(mode)).ok();
    }

    pub fn database(&self) -> Database {
        Database::create_at(self.admin_url.clone(), "")
    }

    /// A file of the server's data folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("data").join(name)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.script("stop").arg("immediate").status().ok();
    }
}
