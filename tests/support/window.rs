//! The real window, used as a person would. Every step waits until it can be done.

use std::path::Path;

use serde_json::{Value, json};

use super::desktop::Display;
use super::webdriver::WebDriver;
use super::{Bus, Home, wait_for, wait_until};

const PAGE: &str = include_str!("page.js");

/// The fields are in the order in which they must end.
pub struct Window {
    driver: WebDriver,
    _bus: Bus,
    _display: Display,
    home: Home,
}

impl Window {
    pub fn open(home: &Home) -> Self {
        Self::open_on(home, Bus::with_keyring(home))
    }

    pub fn open_without_keyring(home: &Home) -> Self {
        Self::open_on(home, Bus::empty(home))
    }

    fn open_on(home: &Home, bus: Bus) -> Self {
        let display = Display::start(home);
        let home = home.clone().env("DISPLAY", &display.name).env("GDK_BACKEND", "x11").env("NO_AT_BRIDGE", "1");
        let window = Self { driver: WebDriver::launch(&home), _bus: bus, _display: display, home };
        window.wait_for_css("#root > *");
        window
    }

    /// Ends the app, the keyring and the display, and starts them again on the same home.
    #[must_use]
    pub fn restart(self) -> Self {
        let home = self.home.clone();
        drop(self);
        Self::open(&home)
    }

    /// Opens a screen by its address, such as `/settings/general`.
    pub fn go(&self, path: &str) -> &Self {
        self.page(json!(["go", path])).unwrap();
        self
    }

    /// Opens an inbox view and waits for its first ticket, whose keys do nothing before it is there.
    #[track_caller]
    pub fn open_view(&self, name: &str) -> &Self {
        self.click(name);
        let shown = "return document.querySelector('main article') && document.querySelector('main h1').innerText";
        wait_until(&format!("a ticket in {name:?}"), || self.js(shown) == name);
        self
    }

    /// Returns when the new page is there, since the old one goes on answering for a moment.
    pub fn reload(&self) -> &Self {
        self.js("document.body.dataset.old = true; location.reload()");
        self.wait_for_css("body:not([data-old]) #root > *")
    }

    /// Chooses the language of the screens, such as `zh-CN`.
    pub fn speak(&self, language: &str) -> &Self {
        self.js(&format!("localStorage['baton.language'] = '{language}'"));
        self.reload()
    }

    /// Clicks what shows exactly this text, or has it as its accessible name.
    #[track_caller]
    pub fn click(&self, text: &str) -> &Self {
        self.act("byText", text, "click", json!({}))
    }

    #[track_caller]
    pub fn click_css(&self, css: &str) -> &Self {
        self.act("byCss", css, "click", json!({}))
    }

    /// Clicks whatever lies at that point of the page.
    pub fn click_at(&self, x: u32, y: u32) -> &Self {
        let actions = json!([{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]);
        self.driver
            .post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}))
            .unwrap();
        self
    }

    /// Replaces the text of the field that has this label or placeholder.
    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        self.act("byLabel", label, "click", json!({})).press("Control+a Backspace");
        self.act("byLabel", label, "value", json!({"text": text}))
    }

    /// Types after what is there. WebDriver drops emoji.
    #[track_caller]
    pub fn type_into(&self, css: &str, text: &str) -> &Self {
        self.act("byCss", css, "value", json!({"text": text}))
    }

    /// Presses keys one after another, such as `g i`, `Enter` or `Control+k`.
    pub fn press(&self, keys: &str) -> &Self {
        let mut actions = Vec::new();
        for chord in keys.split(' ') {
            actions.extend(chord.split('+').map(|key| json!({"type": "keyDown", "value": key_code(key)})));
            actions.extend(chord.rsplit('+').map(|key| json!({"type": "keyUp", "value": key_code(key)})));
        }
        self.driver.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]})).unwrap();
        self
    }

    /// Presses Tab until the control of this name has the focus, and returns how often.
    #[track_caller]
    pub fn tab_to(&self, name: &str) -> usize {
        let arrives = |_: &usize| self.press("Tab").page(json!(["focused"])).unwrap() == name;
        (1..200).find(arrives).unwrap_or_else(|| panic!("Tab never reaches {name:?}"))
    }

    /// All the text on the screen.
    pub fn text(&self) -> String {
        let text = self.driver.run("return document.body.innerText", json!([])).unwrap_or_default();
        text.as_str().unwrap_or_default().to_owned()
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

    #[track_caller]
    pub fn wait_for_css(&self, css: &str) -> &Self {
        wait_until(css, || self.page(json!(["byCss", css])).is_ok_and(|element| !element.is_null()));
        self
    }

    /// Runs a function body in the page. A promise that it returns is awaited.
    #[track_caller]
    pub fn js(&self, script: &str) -> Value {
        self.driver.run(script, json!([])).unwrap()
    }

    /// Makes a call of the API table as the page does.
    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        self.try_call(name, input).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The error is `{kind, message, fields}`.
    pub fn try_call(&self, name: &str, input: Value) -> Result<Value, Value> {
        let answer = self.page(json!(["call", name, input])).unwrap();
        answer.get("refusal").cloned().map_or_else(|| Ok(answer["output"].clone()), Err)
    }

    pub fn drop_file(&self, path: &Path) -> &Self {
        self.drop_file_on("", path)
    }

    pub fn drop_file_on(&self, css: &str, path: &Path) -> &Self {
        wait_until("the page to take drops", || self.page(json!(["drop", [path], css])).is_ok());
        self
    }

    fn page(&self, call: Value) -> Result<Value, String> {
        self.driver.run(PAGE, call)
    }

    #[track_caller]
    fn act(&self, finder: &str, target: &str, action: &str, body: Value) -> &Self {
        wait_for(&format!("a {action} on {target:?}"), || {
            self.driver.act_on(&self.page(json!([finder, target])).ok()?, action, body.clone()).ok()
        });
        self
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!(
                "--- the window showed ---\n{}\n--- output ---\n{}",
                self.text(),
                self.home.read("background.log")
            );
        }
    }
}

/// WebDriver's code for a named key; a character stands for itself.
fn key_code(key: &str) -> &str {
    match key {
        "Backspace" => "\u{e003}",
        "Tab" => "\u{e004}",
        "Enter" => "\u{e007}",
        "Shift" => "\u{e008}",
        "Control" => "\u{e009}",
        "Escape" => "\u{e00c}",
        "Space" => " ",
        "Left" => "\u{e012}",
        "Up" => "\u{e013}",
        "Right" => "\u{e014}",
        "Down" => "\u{e015}",
        "Delete" => "\u{e017}",
        character => character,
    }
}
