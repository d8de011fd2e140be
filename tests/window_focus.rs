//! The keyboard's focus has a place after a dialog, also when what opened it has gone.

use serde_json::{Value, json};

use crate::support::{Home, Window, wait_until};

const AT_THE_START: &str = "[data-focus-start]:focus";

#[track_caller]
fn wait_for_focus_on(window: &Window, name: &str) {
    let focused = "const { ariaLabel, innerText } = document.activeElement; return ariaLabel ?? innerText.trim()";
    wait_until(&format!("the focus on {name:?}"), || window.js(focused) == name);
}

#[test]
fn a_dialog_hands_the_focus_back_to_its_opener() {
    let window = Window::open(&Home::new());
    window.go("/settings/sources").wait_for_text("Add source");
    for opener in ["Keyboard shortcuts", "Command palette"] {
        window.click(opener).wait_for_css("[role=dialog]:focus-within").press("Escape");
        wait_for_focus_on(&window, opener);
    }
    // The menu's item is gone by then.
    window.click("Add source").click("Zendesk").wait_for_css("[role=dialog]:focus-within").press("Escape");
    wait_for_focus_on(&window, "Add source");
}

#[test]
fn a_publish_and_a_rollback_leave_the_focus_on_the_screen() {
    let window = Window::open(&Home::new());
    window.call("teams.apply_template", json!({"template": "front_desk"}));
    window.go("/studio?view=versions").wait_for_text("Unpublished changes").click("Publish");
    window.type_into("[role=dialog] input:focus", "Front desk").press("Enter");
    window.wait_for_text("Live: v2").wait_for_css(AT_THE_START);

    window.click("The first version").click("Roll back to this");
    window.wait_for_text("Published as version 3").wait_for_css(AT_THE_START);
    assert_eq!(window.call("teams.versions", Value::Null)[0]["number"], 3);
}
