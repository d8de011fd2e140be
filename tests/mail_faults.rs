//! What mail servers refuse, in their own words, and how Baton goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use baton_app::adapters::Secret;
use baton_app::adapters::mail::imap::Folder;
use baton_app::adapters::mail::smtp::Sender;
use baton_app::adapters::mail::{Login, MailServer, Proof, Tls};
use tokio::runtime::Runtime;

use crate::support::{Home, ScriptedMail, letter, wait_until};

const SYNC: [&str; 2] = ["sync", "--offline"];
const TOKEN: &str = "token-5512";

fn connected(server: &ScriptedMail) -> Home {
    let home = Home::new().env("BATON_SOURCE_SECRET", "password");
    let flags = format!("source add imap desk --host 127.0.0.1 --port {} --login help --tls none", server.port);
    home.baton(&flags.split(' ').collect::<Vec<_>>()).ok();
    home
}

fn address_of(server: &ScriptedMail) -> MailServer {
    MailServer { host: "127.0.0.1".into(), port: server.port, tls: Tls::None }
}

fn login(token: &str) -> Login {
    Login { name: "help@shop.example".into(), secret: Secret::new(token), proof: Proof::Token }
}

fn ticket_count(home: &Home) -> usize {
    home.baton(&["tickets", "list", "--json"]).ok().json_lines().len()
}

/// The lines that hand over those of the mails asked for that `is_given` lets through.
fn handed_over(command: &str, is_given: impl Fn(usize) -> bool) -> Option<String> {
    let set = command.strip_prefix("UID FETCH ")?.split(' ').next()?;
    let line = |uid: usize| {
        let mail = letter(&format!("m{uid}"), uid, None, &format!("Parcel {uid} is late."));
        format!("* {uid} FETCH (UID {uid} BODY[]<0> {{{}}}\r\n{mail})\r\n", mail.len())
    };
    Some(set.split(',').map(|uid| uid.parse().unwrap()).filter(|uid| is_given(*uid)).map(line).collect())
}

#[test]
fn a_search_that_is_refused_or_cut_off_is_an_error() {
    for (answer, words) in [
        ("TAG NO Server Unavailable. 15", "the search for new mail failed (the server said: Server Unavailable. 15)"),
        ("TAG BAD Command Argument Error. 11", "(the server said: Command Argument Error. 11)"),
        ("", "the search for new mail failed: the server closed the connection"),
    ] {
        let server = ScriptedMail::imap(move |command| command.starts_with("UID SEARCH").then(|| answer.into()));
        connected(&server).baton(&SYNC).exits(1, words);
    }
}

#[test]
fn a_mail_that_is_withheld_holds_up_no_other_and_comes_later() {
    for ending in ["TAG OK done", "TAG NO The requested message could not be converted."] {
        let mended = Arc::new(AtomicBool::new(false));
        let is_mended = mended.clone();
        let server = ScriptedMail::imap(move |command| {
            let whole = is_mended.load(Ordering::SeqCst);
            let lines = handed_over(command, |uid| whole || uid != 2)?;
            Some(lines + if whole || !command.contains('2') { "TAG OK done" } else { ending })
        });
        let home = connected(&server);
        for _ in 0..2 {
            home.baton(&SYNC).exits(1, "did not hand over 1 of the mails");
            assert_eq!(ticket_count(&home), 2);
        }
        mended.store(true, Ordering::SeqCst);
        assert!(home.baton(&SYNC).ok().stdout.starts_with("1 new message,"));
        assert_eq!(ticket_count(&home), 3);
    }
}

#[test]
fn without_idle_the_worker_polls() {
    let delivered = Arc::new(AtomicBool::new(false));
    let is_delivered = delivered.clone();
    let server = ScriptedMail::imap(move |command| match command.starts_with("UID SEARCH") {
        true => (!is_delivered.load(Ordering::SeqCst)).then(|| "* SEARCH\r\nTAG OK done".into()),
        false => Some(handed_over(command, |_| true)? + "TAG OK done"),
    });
    let home = connected(&server);
    let _worker = home.spawn(&["worker", "--offline", "--interval", "1"]);
    let count = |word: &str| server.heard().iter().filter(|line| line.contains(word)).count();
    wait_until("the watcher to look, and two polls", || count("LOGIN") > count("SEARCH") && count("SEARCH") >= 2);
    delivered.store(true, Ordering::SeqCst);
    wait_until("the mails", || ticket_count(&home) == 3);
    assert_eq!(count("IDLE"), 0);
}

#[test]
fn idle_is_renewed_by_the_clock() {
    let server = ScriptedMail::imap(|command| match command {
        "CAPABILITY" => Some("* CAPABILITY IMAP4rev1 IDLE\r\nTAG OK done".into()),
        "IDLE" => Some("+ idling\r\n* OK Still here".into()),
        _ => None,
    });
    let (runtime, address) = (Runtime::new().unwrap(), address_of(&server));
    runtime.spawn(async move {
        let login = Login { proof: Proof::Password, ..login("password") };
        let folder = Folder::open_as(&address, &login, "INBOX").await.unwrap();
        folder.watch(Duration::from_millis(50)).await.unwrap().new_mail().await
    });
    wait_until("three renewals", || server.heard().iter().filter(|line| *line == "DONE").count() >= 3);
    assert_eq!(server.heard().iter().filter(|line| line.contains("LOGIN")).count(), 1);
}

#[test]
fn imap_refusals_of_a_token_are_sentences() {
    let refusal = |at_login: &'static str, at_examine: Option<&'static str>| {
        let server = ScriptedMail::imap(move |command| match command {
            "AUTHENTICATE XOAUTH2" => Some("+ ".into()),
            "" => Some("TAG NO [AUTHENTICATIONFAILED] Invalid credentials (Failure)".into()),
            _ if command.starts_with("dXNlcj1") => Some(at_login.replace("SENT", command)),
            _ if command.starts_with("EXAMINE") => at_examine.map(str::to_owned),
            _ => None,
        });
        let opened = Runtime::new().unwrap().block_on(Folder::open_as(&address_of(&server), &login(TOKEN), "INBOX"));
        let error = opened.err().unwrap();
        (error.to_string(), error.refused)
    };
    let refused = "IMAP: the token was refused; check that the account which signed in may use this mailbox";
    let not_connected = "the sign-in worked, but the mailbox did not open; check the login, the account's rights to \
                         it, and that IMAP is on (the server said: User is authenticated but not connected.)";
    assert_eq!(
        refusal("+ eyJzdGF0dXMiOiI0MDAifQ==", None),
        (format!("{refused} (the server said: [AUTHENTICATIONFAILED] Invalid credentials (Failure))"), true)
    );
    assert_eq!(refusal("TAG BAD What is SENT", None), (format!("{refused} (the server said: What is [secret])"), true));
    assert_eq!(
        refusal("TAG NO User is authenticated but not connected.", None),
        (format!("IMAP: {not_connected}"), true)
    );
    assert_eq!(
        refusal("TAG OK done", Some("TAG BAD User is authenticated but not connected.")),
        (not_connected.into(), true)
    );
    assert_eq!(
        refusal("TAG NO [UNAVAILABLE] Try later", None),
        ("IMAP: the server takes no login just now (the server said: [UNAVAILABLE] Try later)".into(), false)
    );
}

#[test]
fn smtp_gives_a_real_name_and_its_refusals_of_a_token_are_sentences() {
    let long_token = "t".repeat(1500);
    for (token, answer, words) in [
        (TOKEN, "334 eyJzdGF0dXMiOiI0MDAifQ==", "SMTP: the token was refused; check that the account"),
        (&long_token, "535 5.7.3 Authentication unsuccessful", "(the server said: 535 5.7.3 Authentication unsucc"),
        (TOKEN, "535 5.7.139 SmtpClientAuthentication is disabled for the Tenant.", "must allow Authenticated SMTP"),
        (TOKEN, "430 4.2.0 STOREDRV; mailbox logon failure", "SMTP: the sign-in worked, but the mailbox did not open"),
    ] {
        let server = ScriptedMail::start("220 ready", move |line| match line {
            _ if line.starts_with("EHLO") => "250-hello\r\n250 AUTH XOAUTH2".into(),
            _ if line.starts_with("AUTH") && line.len() > 510 => "500 Line too long".into(),
            "AUTH XOAUTH2" => "334 ".into(),
            "" => "535 5.7.8 Username and Password not accepted".into(),
            _ => answer.into(),
        });
        let connected = Runtime::new().unwrap().block_on(Sender::connect_as(&address_of(&server), &login(token)));
        let error = connected.err().unwrap();
        assert!(error.refused && error.to_string().contains(words), "{error}");
        let hello = server.heard()[0].clone();
        assert!(hello.starts_with("EHLO ") && !hello.contains('[') && !hello.contains("localhost"), "{hello}");
    }
}
