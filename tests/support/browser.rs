//! Real Chromium, driven by Playwright. Every step waits until it can be done.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Home, Outcome, Process, Served, patience, wait_until};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Browser {
    pipes: RefCell<Option<(ChildStdin, BufReader<ChildStdout>)>>,
    process: Process,
    _home: Home,
}

impl Browser {
    pub fn open(url: &str) -> Self {
        let home = Home::new();
        let chromium = Outcome::of(home.program("sh").args(["-c", "command -v chromium"])).ok().stdout;
        let mut command = home.program("node");
        command.args([&format!("{ROOT}/ui/tests/real/browser.mjs"), chromium.trim()]);
        command.args([format!("{ROOT}/tests/support/page.js"), patience().as_millis().to_string()]);
        let mut process = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let pipes = (process.0.stdin.take().unwrap(), BufReader::new(process.0.stdout.take().unwrap()));
        let browser = Self { pipes: Some(pipes).into(), process, _home: home };
        browser.visit(url);
        browser
    }

    pub fn signed_in(server: &Served, user: &str) -> Self {
        let browser = Self::open(&server.url);
        browser.fill("Name", user).fill("Password", &Served::password_of(user)).click("Continue");
        browser.wait_for_text("All tickets");
        browser
    }

    fn try_step(&self, step: Value) -> Result<Value, Value> {
        let mut pipes = self.pipes.borrow_mut();
        let (input, output) = pipes.as_mut().unwrap();
        writeln!(input, "{step}").unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        let answer: Value = serde_json::from_str(&line).unwrap_or(json!({"error": "Playwright has ended"}));
        answer.get("error").cloned().map_or_else(|| Ok(answer["value"].clone()), Err)
    }

    #[track_caller]
    fn step(&self, step: Value) -> &Self {
        self.try_step(step).unwrap();
        self
    }

    #[track_caller]
    pub fn visit(&self, url: &str) -> &Self {
        self.step(json!(["open", url]))
    }

    /// Opens a screen by its address, such as `/settings/general`.
    #[track_caller]
    pub fn go(&self, path: &str) -> &Self {
        self.step(json!(["js", format!("location.hash = {}", json!(path))]))
    }

    #[track_caller]
    pub fn click(&self, text: &str) -> &Self {
        self.step(json!(["click", "byText", text]))
    }

    #[track_caller]
    pub fn click_css(&self, css: &str) -> &Self {
        self.step(json!(["click", "byCss", css]))
    }

    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        self.step(json!(["fill", "byLabel", label, text]))
    }

    #[track_caller]
    pub fn fill_css(&self, css: &str, text: &str) -> &Self {
        self.step(json!(["fill", "byCss", css, text]))
    }

    pub fn press(&self, keys: &str) -> &Self {
        self.step(json!(["press", keys]))
    }

    pub fn type_on(&self, text: &str) -> &Self {
        self.step(json!(["type", text]))
    }

    /// Clicks, and chooses that file or folder in the dialog that opens.
    #[track_caller]
    pub fn upload(&self, text: &str, path: &Path) -> &Self {
        self.step(json!(["upload", text, path]))
    }

    /// Clicks, and gives the `name` and `text` of what is saved.
    #[track_caller]
    pub fn download(&self, text: &str) -> Value {
        self.try_step(json!(["download", text])).unwrap()
    }

    /// Null while the page is being replaced.
    pub fn js(&self, body: &str) -> Value {
        self.try_step(json!(["js", body])).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.js("return document.body.innerText").as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn wait_for_text(&self, text: &str) -> &Self {
        wait_until(&format!("the text {text:?}"), || self.text().contains(text));
        self
    }

    #[track_caller]
    pub fn wait_for_no_text(&self, text: &str) -> &Self {
        wait_until(&format!("the text {text:?} to go"), || !self.text().contains(text));
        self
    }

    /// Fails if the page has thrown, or has met its content security policy.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!(self.try_step(json!(["problems"])).unwrap(), json!([]));
    }
}

impl Drop for Browser {
    /// Chromium has a process group of its own, so Playwright has to close it.
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("--- the browser showed ---\n{}", self.text());
        }
        self.pipes.take();
        self.process.0.wait().ok();
    }
}
