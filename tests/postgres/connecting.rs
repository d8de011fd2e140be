//! Reaching the database: what is named when that fails, and TLS.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use serde_json::json;

use super::{assert_refused, password_in, tickets};
use crate::support::{Api, Cluster, Database, Home, Outcome, Process, free_port, ticket_file};

fn run_at(home: &Home, url: &str, command: &[&str]) -> Outcome {
    home.clone().env("BATON_DATABASE_URL", url).baton(command)
}

#[track_caller]
fn assert_named(url: &str, words: &str) {
    let home = Home::on_sqlite();
    assert_refused(run_at(&home, url, &["tickets", "list"]), url, words);
    assert!(!home.data().join("baton.db").exists());
}

#[test]
fn processes_that_start_together_make_the_tables_and_the_first_workspace_once() {
    let home = Home::on_postgres();
    let start = |number: usize| {
        let computer = home.on_another_computer();
        computer.write("tickets.csv", ticket_file([format!("Parcel {number} is late")]));
        (computer.spawn(&["triage", "tickets.csv", "--offline"]), computer)
    };
    let started: Vec<(Process, Home)> = (0..8).map(start).collect();
    for (mut process, computer) in started {
        assert_eq!(process.wait(), Some(0), "{}", computer.read("background.log"));
    }
    assert_eq!(["baton_format", "workspaces", "team_versions"].map(|table| home.count(table)), [1, 1, 1]);
    assert_eq!(tickets(&home).len(), 8);
}

#[test]
fn a_wrong_address_password_or_database_is_named() {
    let port = free_port();
    let nowhere = format!("postgres://desk:secret-4410@127.0.0.1:{port}/desk");
    assert_named(&nowhere, &format!("cannot connect to PostgreSQL at 127.0.0.1:{port}/desk"));
    assert_named(&nowhere.replace("postgres:", "mysql:"), "postgres://USER:PASSWORD@HOST");
    assert_named(&nowhere.replace(&port.to_string(), "port"), "postgres://USER:PASSWORD@HOST");
    assert_named(&nowhere.replace("desk:", "desk:secret-4410@"), "write it as %40");
    assert_named(&format!("{nowhere}?sslmode=always"), "not `always`");

    let database = Database::create("");
    assert_named(&database.url.replace(password_in(&database.url), "secret-4410"), "password authentication failed");
    assert_named(&format!("{}_gone", database.url), "_gone\" does not exist");
}

/// The server is a script that only greets, as PostgreSQL 13 does.
#[test]
fn an_old_version_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://desk:secret-4410@{}/desk", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut client, _) = listener.accept().unwrap();
        client.read_exact(&mut [0; 8]).unwrap();
        for (kind, body) in [(b'R', "\0\0\0\0"), (b'S', "server_version\x0013.16\0"), (b'Z', "I")] {
            client.write_all(&[&[kind][..], &(body.len() as u32 + 4).to_be_bytes(), body.as_bytes()].concat()).unwrap();
        }
        client.read_to_end(&mut Vec::new()).ok();
    });
    assert_named(&url, "this is PostgreSQL 13.16, and Baton needs 14 or later");
}

#[test]
fn another_encoding_is_named() {
    let database = Database::create("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0");
    assert_named(&database.url, "the database's encoding is LATIN1");
}

#[test]
fn a_database_with_another_programs_tables_is_left_alone() {
    let database = Database::create("");
    database.sql("CREATE TABLE tickets (seat text)");
    assert_named(&database.url, "Baton cannot make its tables");
    assert_eq!(database.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), ["tickets"]);
}

#[test]
fn a_database_from_a_newer_baton_is_left_alone() {
    let home = Home::on_postgres();
    tickets(&home);
    home.execute("UPDATE baton_format SET number = 9999");
    assert_named(home.variable("BATON_DATABASE_URL").unwrap(), "update Baton");
    assert_eq!(home.query("SELECT number FROM baton_format"), ["9999"]);
}

#[test]
fn an_ordinary_user_who_owns_the_database_can_do_everything() {
    let cluster = Cluster::start(&[]);
    let database = cluster.database();
    let (place, name) = database.url.split_once('@').unwrap().1.split_once('/').unwrap();
    database.sql(&format!("CREATE USER desk PASSWORD 'p@ss/word'; ALTER DATABASE {name} OWNER TO desk"));
    let url = format!("postgres://desk:p%40ss%2Fword@{place}/{name}");
    let home = Home::stored_on_sqlite("format-13.db");
    home.baton(&["migrate", "--to", &url]).ok();
    for command in [&["backup", "copy.db"][..], &["restore", "copy.db"], &["forget", "a@example.com", "--yes"]] {
        run_at(&home, &url, command).ok();
    }
    assert_eq!(run_at(&home, &url, &["tickets", "list", "--json"]).ok().json_lines(), tickets(&home));
}

#[test]
fn the_doctor_names_the_database_and_who_backs_it_up() {
    let home = Home::on_postgres();
    let url = home.variable("BATON_DATABASE_URL").unwrap();
    let api = Api::open(&home, None);
    assert_eq!(api.get("upkeep.backups"), json!([]));
    let told = home.baton(&["doctor"]).ok().stdout;
    assert!(told.contains("pg_dump") && told.contains("fsync off") && !told.contains(password_in(url)), "{told}");
}

#[test]
fn each_sslmode_asks_for_what_it_does_in_libpq() {
    let (cluster, home) = (Cluster::start(&["fsync=on"]), Home::on_sqlite());
    let database = cluster.database();
    let (by_address, by_name) = (&database.url, &database.url.replace("127.0.0.1", "localhost"));
    let doctor = |url: &str, options: &str| run_at(&home, &format!("{url}?{options}"), &["doctor"]);
    let connects = |url: &str, options: &str, how: &str| {
        let (told, place) = (doctor(url, options).ok().stdout, url.split_once('@').unwrap().1);
        assert!(told.contains(&format!(" at {place}, {how} TLS")), "{options}: {told}");
    };
    let is_refused = |url: &str, options: &str, words: &str| {
        assert_refused(run_at(&home, &format!("{url}?{options}"), &["tickets", "list"]), url, words);
    };
    connects(by_address, "sslmode=prefer", "without");
    is_refused(by_address, "sslmode=require", "TLS");

    for names in [
        "-keyout ca.key -out ca.pem -subj /CN=issuer",
        "-keyout other.key -out other.pem -subj /CN=other",
        "-keyout server.key -out server.crt -subj /CN=localhost -CA ca.pem -CAkey ca.key \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=critical,CA:FALSE",
    ] {
        let line = format!("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes {names}");
        Outcome::of(home.program("openssl").args(line.split_whitespace())).ok();
    }
    for name in ["server.key", "server.crt"] {
        std::fs::copy(home.path(name), cluster.path(name)).unwrap();
        std::fs::set_permissions(cluster.path(name), PermissionsExt::from_mode(0o600)).unwrap();
        chown(cluster.path(name), Some(cluster.path("").metadata().unwrap().uid()), None).unwrap();
    }
    database.sql("ALTER SYSTEM SET ssl = on");
    cluster.stop("fast");
    cluster.start_again();

    for options in ["connect_timeout=30", "sslmode=disable"] {
        connects(by_address, options, "without");
    }
    for options in ["sslmode=prefer", "sslmode=require", "sslmode=verify-ca&sslrootcert=ca.pem"] {
        connects(by_address, options, "over");
    }
    connects(by_name, "sslmode=verify-full&sslrootcert=ca.pem", "over");
    is_refused(by_address, "sslmode=verify-full&sslrootcert=ca.pem", "certificate");
    is_refused(by_name, "sslmode=verify-full", "certificate");
    is_refused(by_name, "sslmode=verify-full&sslrootcert=gone.pem", "gone.pem");
    for mode in ["require", "verify-ca", "verify-full"] {
        is_refused(by_name, &format!("sslmode={mode}&sslrootcert=other.pem"), "certificate");
    }
}
