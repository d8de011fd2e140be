//! A mailbox that takes only OAuth: Dovecot's IMAP and submission, which check each token with a real OAuth server.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{Api, Bus, Dovecot, Home, OAuthServer, Process, Smtp, Window, letter, wait_for, wait_until};

const SYNC: [&str; 2] = ["sync", "--offline"];

struct Desk {
    mailbox: Dovecot,
    relay: Smtp,
    server: OAuthServer,
    home: Home,
}

impl Desk {
    fn start() -> Self {
        let home = Home::new();
        let (server, relay) = (OAuthServer::start(&home), Smtp::relay(&home));
        let mailbox = Dovecot::with_oauth(home, &server, &relay);
        Self { home: mailbox.home.clone(), mailbox, relay, server }
    }

    /// The command that adds the mailbox. Every address is given, so that no preset's host is ever reached.
    fn adding(&self, flags: &str) -> Vec<String> {
        let (imap, smtp, issuer) = (self.mailbox.port, self.mailbox.submission_port, self.server.url(""));
        let command = format!(
            "source add imap desk --login help@shop.example --host 127.0.0.1 --port {imap} --smtp-host 127.0.0.1 \
             --smtp-port {smtp} --smtp-tls starttls --auth-url {issuer}/authorize --token-url {issuer}/token \
             --device-url {issuer}/devicecode {flags}"
        );
        command.split(' ').map(str::to_owned).collect()
    }

    /// Starts a command that signs in, and gives the last word of what it asks for: an address or a code.
    fn prompt_of(&self, home: &Home, arguments: &[String], input: &str) -> (Process, String) {
        let file = |name: &str| std::fs::File::create(home.path(name)).unwrap();
        let mut command = home.command(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        command.stdin(std::fs::File::open(home.write("input", input)).unwrap());
        let process = Process::start(command.stdout(file("printed")).stderr(file("told")));
        let prompt = wait_for("the prompt", || {
            let told = home.read("told");
            assert!(!told.contains("error"), "{told}");
            let is_whole = told.contains(&self.server.url("/")) && told.ends_with('\n');
            is_whole.then(|| told.split_whitespace().last().unwrap().to_owned())
        });
        (process, prompt)
    }

    fn add_in_browser(&self, flags: &str, input: &str) -> HashMap<String, String> {
        let (mut command, url) = self.prompt_of(&self.home, &self.adding(flags), input);
        self.server.answer_page(&url, "allow");
        assert_eq!(command.wait(), Some(0), "{}", self.home.read("told"));
        reqwest::Url::parse(&url).unwrap().query_pairs().into_owned().collect()
    }

    fn deliver(&self, number: usize) {
        let mail = letter(&format!("m{number}"), number, None, &format!("My parcel {number} is late."));
        self.mailbox.deliver(&number.to_string(), &mail);
    }

    fn tickets(&self) -> Vec<Value> {
        self.home.baton(&["tickets", "list", "--json"]).ok().json_lines()
    }

    fn assert_no_secret_is_stored(&self) {
        for secret in ["access-token-", "refresh-token-", OAuthServer::CLIENT_SECRET] {
            assert_eq!(self.home.files_holding(secret), [] as [std::path::PathBuf; 0]);
        }
    }
}

#[test]
fn a_browser_sign_in_is_renewed_until_the_grant_dies_and_then_made_again() {
    let desk = Desk::start();
    let (home, server) = (&desk.home, &desk.server);
    let _keyring = Bus::with_keyring(home);
    let asked = desk.add_in_browser("--oauth microsoft --client-id desk", "");
    assert!(asked["redirect_uri"].starts_with("http://localhost:"));
    assert_eq!(
        asked["scope"],
        "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access"
    );

    desk.deliver(1);
    home.baton(&SYNC).ok();
    assert_eq!(server.count("refresh_token"), 0);
    server.control(json!({"end": "access"}));
    desk.deliver(2);
    home.baton(&SYNC).ok();
    assert_eq!((desk.tickets().len(), server.count("refresh_token")), (2, 1));

    server.control(json!({"end": "grant"}));
    home.baton(&SYNC).exits(1, "the sign-in has ended; sign in again");
    let (mut again, url) = desk.prompt_of(home, &["source", "sign-in", "desk"].map(String::from), "");
    server.answer_page(&url, "allow");
    assert_eq!(again.wait(), Some(0));
    home.baton(&SYNC).ok();
    desk.assert_no_secret_is_stored();
}

#[test]
fn processes_take_turns_with_a_refresh_token_that_works_once() {
    let desk = Desk::start();
    let _keyring = Bus::with_keyring(&desk.home);
    // So short that every login renews it.
    desk.server.control(json!({"life": 30}));
    let asked = desk.add_in_browser("--oauth google --client-id service", OAuthServer::CLIENT_SECRET);
    let wanted = ["https://mail.google.com/", "offline", "consent"];
    assert_eq!([&asked["scope"], &asked["access_type"], &asked["prompt"]], wanted);

    let _workers = [0; 3].map(|_| desk.home.spawn(&["worker", "--offline", "--interval", "1"]));
    desk.deliver(1);
    wait_until("many renewals", || desk.server.count("refresh_token") >= 20);
    wait_until("the mail", || desk.tickets().len() == 1);
    assert_eq!(desk.server.count("dead_refresh_token"), 0);
    desk.assert_no_secret_is_stored();
}

#[test]
fn a_device_code_signs_in_a_service_that_has_no_keyring() {
    let desk = Desk::start();
    let (home, adding) = (&desk.home, desk.adding("--oauth microsoft --client-id desk --flow device --print-secret"));
    let (mut denied, code) = desk.prompt_of(home, &adding, "");
    desk.server.answer_code(&code, "deny");
    assert_eq!(denied.wait(), Some(1));
    assert!(home.read("told").contains("access was not granted"));

    let (mut allowed, code) = desk.prompt_of(home, &adding, "");
    desk.server.answer_code(&code, "allow");
    assert_eq!(allowed.wait(), Some(0), "{}", home.read("told"));
    let service = home.clone().env("BATON_SOURCE_SECRET", home.read("printed").trim());
    let _worker = service.spawn(&["worker", "--offline", "--interval", "1"]);
    for number in 1..=2 {
        desk.deliver(number);
        wait_until("the mail", || desk.tickets().len() == number);
        desk.server.control(json!({"end": "access"}));
    }
    assert_eq!(desk.server.count("dead_refresh_token"), 0);
    desk.assert_no_secret_is_stored();
}

#[test]
fn an_app_signs_in_as_itself_and_sends_after_its_token_was_ended() {
    let desk = Desk::start();
    let service = desk.home.clone().env("BATON_SOURCE_SECRET", OAuthServer::CLIENT_SECRET);
    let adding = desk.adding("--oauth microsoft --client-id service --flow app");
    service.baton(&adding.iter().map(String::as_str).collect::<Vec<_>>()).ok();
    service.clone().env("BATON_SOURCE_SECRET", "wrong").baton(&SYNC).exits(1, "the app was not accepted");

    let _worker = service.spawn(&["worker", "--offline", "--interval", "3600"]);
    desk.deliver(1);
    let id = wait_for("the mail", || desk.tickets().pop())["id"].clone();
    Api::open(&desk.home, None).call("outbox.send", json!({"id": id, "text": "It is on its way."}));
    desk.server.control(json!({"end": "access"}));
    wait_until("the copy", || desk.mailbox.filed_in("Sent").len() == 1);
    assert_eq!(desk.relay.received().len(), 1);
    desk.assert_no_secret_is_stored();
}

#[test]
fn a_saved_secret_goes_to_no_other_server() {
    let desk = Desk::start();
    let (home, elsewhere) = (&desk.home, OAuthServer::start(&desk.home));
    let window = Window::open(home);
    let adding = desk.adding("--oauth other --client-id service --flow app");
    home.baton_with_input(&adding.iter().map(String::as_str).collect::<Vec<_>>(), OAuthServer::CLIENT_SECRET).ok();
    let mut form = home.baton(&["source", "list"]).ok().json();
    form["hold"] = json!(false);
    assert_eq!(window.call("sources.test", form.clone()), 0);

    let changes = [
        ("/config/oauth/token_url", json!(elsewhere.url("/token"))),
        ("/config/imap/host", json!("localhost")),
        ("/config/smtp/host", json!("localhost")),
        ("/config/oauth", Value::Null),
    ];
    for (place, value) in changes {
        let mut changed = form.clone();
        *changed.pointer_mut(place).unwrap() = value;
        for call in ["sources.test", "sources.save"] {
            assert_eq!(window.try_call(call, changed.clone()).unwrap_err()["kind"], "key_missing", "{call} {place}");
        }
    }
    // A backup that is restored can name other servers than the keyring's secret was saved for.
    let (saved, other) = (desk.server.url("/token"), elsewhere.url("/token"));
    home.execute(&format!("UPDATE sources SET config = replace(config, '{saved}', '{other}')"));
    desk.server.control(json!({"end": "access"}));
    home.baton(&SYNC).exits(1, "again for the new server");
    assert_eq!(elsewhere.count("client_credentials"), 0);
}

#[test]
fn settings_that_cannot_work_are_refused_with_their_cause() {
    let home = Home::new().env("BATON_SOURCE_SECRET", "unused");
    for (flags, words) in [
        ("--oauth google --flow device", "Gmail allows signing in with a browser only"),
        ("--oauth microsoft --flow app", "needs your tenant ID"),
        ("--oauth microsoft --tenant a/b", "a tenant is a directory ID"),
        ("--oauth other", "needs a token address"),
        ("--oauth other --token-url http://id.invalid/token", "begins with https://"),
    ] {
        let command = format!("source add imap desk --host 127.0.0.1 --login help --client-id desk {flags}");
        home.baton(&command.split(' ').collect::<Vec<_>>()).exits(2, words);
    }
}

/// The window's `xdg-open` only notes the address, and the test plays the browser.
fn with_noting_browser(home: &Home) -> Home {
    let script = home.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n");
    std::fs::set_permissions(script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    home.write("opened", "");
    home.clone().env("PATH", format!("{}:{}", home.path("bin").display(), std::env::var("PATH").unwrap()))
}

#[test]
fn in_the_window_a_mailbox_is_signed_in_to_and_its_reply_arrives_once_and_lies_in_sent() {
    let desk = Desk::start();
    let (home, server) = (with_noting_browser(&desk.home), &desk.server);
    let opened = |place: usize| wait_for("the browser", || home.read("opened").lines().nth(place).map(str::to_owned));
    let window = Window::open(&home);
    window.go("/settings/sources").click("Add source").click("Mailbox");
    window.click("Password").click("OAuth, another provider");
    window.fill("Login", "help@shop.example").fill("Client ID", "desk").fill("Scopes", "mail");
    window.fill("Authorisation address", &server.url("/authorize")).fill("Token address", &server.url("/token"));
    window.fill("IMAP server", "127.0.0.1").press(&format!("Tab Control+a {}", keys_of(desk.mailbox.port)));
    window.fill("SMTP server, for replies", "127.0.0.1");
    window.press(&format!("Tab Control+a {} Tab Enter", keys_of(desk.mailbox.submission_port))).click("STARTTLS");

    window.click("Save and sign in");
    let abandoned = opened(0);
    window.click("Cancel sign-in").click("Save and sign in");
    server.answer_page(&opened(1), "deny");
    window.wait_for_text("access was not granted").click("Save and sign in");
    assert_ne!(opened(2), abandoned);
    server.answer_page(&opened(2), "allow");
    window.wait_for_no_text("Client ID").wait_for_text("Synced");
    assert_eq!(window.call("sources.list", Value::Null).as_array().unwrap().len(), 1);

    server.control(json!({"end": "grant"}));
    window.call("sources.sync", Value::Null);
    window.wait_for_text("the sign-in has ended").click("Sign in again");
    server.answer_page(&opened(3), "allow");
    window.wait_for_no_text("the sign-in has ended").wait_for_no_text("Cancel sign-in");

    desk.deliver(1);
    window.go("/inbox").wait_for_text("Question 1").open_view("All tickets");
    window.type_into("main textarea", "It is on its way.").click("Send");
    let copy = wait_for("the copy", || desk.mailbox.filed_in("Sent").pop());
    home.baton(&SYNC).ok();
    let [mail] = &desk.relay.received()[..] else { panic!("one mail was due") };
    let id_line = mail.lines().find(|line| line.starts_with("Message-ID")).unwrap();
    assert!(copy.contains(id_line) && copy.contains("It is on its way."), "{copy}");
    assert_eq!(desk.mailbox.filed_in("Sent").len(), 1);
    desk.assert_no_secret_is_stored();
}

fn keys_of(port: u16) -> String {
    port.to_string().chars().map(String::from).collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs llama.cpp with one slot, at the address in BATON_TEST_LLAMA"]
fn twenty_mails_are_triaged_in_the_window_by_a_local_model_with_the_default_settings() {
    let desk = Desk::start();
    let window = Window::open(&desk.home);
    let provider = json!({"base_url": std::env::var("BATON_TEST_LLAMA").unwrap(), "model": "local"});
    window.call("providers.save", json!({"provider": provider, "hold": false}));
    let samples = include_str!("../crates/app/assets/samples.csv");
    for (number, sample) in (1..=20).zip(samples.lines().skip(1)) {
        let text = sample.splitn(3, ',').last().unwrap().rsplit_once(',').unwrap().0.trim_matches('"');
        desk.mailbox.deliver(&number.to_string(), &letter(&format!("m{number}"), number, None, text));
    }
    desk.add_in_browser("--oauth microsoft --client-id desk", "");
    window.call("sources.sync", Value::Null);
    window.go("/inbox");
    while window.call("tickets.counts", Value::Null)["untriaged"] != 0 {
        std::thread::sleep(std::time::Duration::from_secs(1));
    }

    let tickets = desk.tickets();
    assert_eq!(tickets.len(), 20);
    let errors: Vec<&Value> = tickets.iter().map(|ticket| &ticket["error"]).filter(|error| !error.is_null()).collect();
    eprintln!("{} of 20 failed: {errors:?}", errors.len());
    assert!(errors.len() <= 5 && errors.iter().all(|error| error["kind"] == "invalid_output"), "{errors:?}");
    window.open_view("All tickets").type_into("main textarea", "It is on its way.").click("Send");
    wait_until("the copy", || desk.mailbox.filed_in("Sent").len() == 1);
    assert_eq!(desk.relay.received().len(), 1);
}
