//! The day's keys and forms, in the real window.

use serde_json::{Value, json};

use super::mails::Mail;
use super::{header, receive};
use crate::support::{Home, Shop, Window, items, ticket_file, wait_for, wait_until};

const ROWS: &str = "[...document.querySelectorAll('main [role=option]')]";

fn cursor_row(window: &Window) -> Value {
    window.js(&format!("return {ROWS}.findIndex((row) => row.ariaSelected === 'true')"))
}

fn wait_for_count(window: &Window, name: &str, count: usize) {
    wait_until(&format!("{count} in {name}"), || window.call("tickets.counts", Value::Null)[name] == count);
}

#[test]
fn the_keys_work_down_a_list_without_surprises() {
    let window = Window::open(&Home::new());
    window.call("imports.run", json!({"source": {"from": "samples"}, "options": {}}));
    wait_for_count(&window, "untriaged", 0);
    window.wait_for_text("Summary").wait_for_no_text("In triage");
    assert_eq!(cursor_row(&window), 0);
    let titles = || items(&window.js(&format!("return {ROWS}.map((row) => row.id)")));
    let before = titles();

    window.press("1 1 1");
    wait_for_count(&window, "review", 21);
    assert_eq!(window.js("return document.querySelector('[role=combobox]')"), Value::Null);
    let overlaps = "const [toast, box] = ['[data-toast]', 'textarea'].map((css) => document.querySelector(css).getBoundingClientRect());\
        return toast.right > box.left && toast.left < box.right";
    assert_eq!(window.wait_for_css("[data-toast]").js(overlaps), false);

    wait_until("the list", || titles()[0] == before[3]);
    window.press("p").type_into("[role=combobox]:focus", "Low").press("Enter").wait_for_text("set priority to Low");
    assert_eq!((cursor_row(&window), &titles()[0]), (json!(0), &before[3]));
    window.wait_for_css("[data-focus-start]:focus").press("j");
    wait_until("the next ticket to lead", || titles()[0] == before[4] && cursor_row(&window) == 0);

    window.press("Shift+j Shift+j e");
    wait_for_count(&window, "done", 3);
    window.open_view("Done").press("Control+a").wait_for_text("3 tickets selected").click("Reopen");
    wait_for_count(&window, "done", 0);
}

#[test]
fn a_lead_sets_the_desk_up_in_forms_and_keeps_a_view() {
    let home = Home::new();
    let window = Window::open(&home);
    window
        .go("/settings/rules")
        .click("Add a rule")
        .fill("Name", "Trade")
        .fill("Tags", "b2b")
        .fill("Queue", "Wholesale");
    window.fill("Any of these words", "pallet").click("Save").wait_for_text("pallet → Queue: Wholesale · Tags: b2b");
    window
        .go("/settings/targets")
        .fill("Medium priority, in hours", "1.5")
        .fill("Low priority, in hours", "8")
        .click("Save")
        .wait_for_text("Saved");
    assert_eq!(window.call("desk.targets", Value::Null)["medium"], 90);
    window.go("/settings/orders").wait_for_text("Look orders up in");
    window
        .drop_file(&home.write("orders.csv", "Item,Order number\nOak table,A10023\n"))
        .wait_for_text("1 row, imported");

    let path = home.write("in.csv", ticket_file(["One pallet for order A10023, please", "Where is my parcel?"]));
    window.call("imports.run", json!({"source": {"from": "path", "path": path}, "options": {}}));
    wait_for_count(&window, "untriaged", 0);
    window.open_view("Wholesale").wait_for_text("Oak table").wait_for_text(" left");
    window
        .open_view("All tickets")
        .press("f")
        .type_into("[role=combobox]:focus", "b2b")
        .press("Enter")
        .wait_for_text("Tag: b2b");
    window.click("Save as a view").fill("Name", "Trade buyers").click("Save").open_view("Trade buyers");
    wait_until("its one row", || window.js(&format!("return {ROWS}.length")) == 1);

    window.click("Report").wait_for_text("Came in").click_css("main a[href*=created]").wait_for_text("From customers");
    wait_until("both rows", || window.js(&format!("return {ROWS}.length")) == 2);
}

#[test]
fn a_reply_takes_a_dropped_file_goes_to_all_and_moves_on() {
    let (shop, api) = Shop::with_desk(None);
    receive(
        &shop,
        &api,
        &Mail::new("a", "Ann Lee <ann@home.example>", "Mug", "Refund my mug").photo().with("Cc: tom@home.example"),
    );
    for id in ["b", "c"] {
        receive(&shop, &api, &Mail::new(id, &format!("{id}@home.example"), "Parcel", "Where is my parcel?"));
    }
    api.call("drafts.change_saved_reply", json!({"after": {"title": "Sorry", "text": "Sorry, {{first_name|there}}."}}));
    drop(api);
    let window = Window::open(&shop.home);
    wait_until("the photo", || window.js("return document.querySelector('article img')?.naturalWidth") == 1);

    window
        .click("Reply to all (+1)")
        .drop_file_on("textarea", &shop.home.write("label.txt", "Free return"))
        .wait_for_text("label.txt");
    window.click("Saved replies").type_into("[role=combobox]:focus", "Sorry").press("Enter");
    wait_until("the text", || window.js("return document.querySelector('textarea:focus')?.value") == "Sorry, Ann.");
    window.press("Control+Enter").wait_for_text("To b@home.example");

    window.press("Control+a").wait_for_text("2 tickets selected").press("r").fill("Text", "Tomorrow, #{{number}}.");
    window
        .wait_for_text("Tomorrow, #2.")
        .click_css("[role=dialog] .border-t button:last-child")
        .wait_for_text("Sending 2 mails");
    wait_for_count(&window, "waiting", 3);
    window.click("Undo");
    wait_for_count(&window, "waiting", 1);
    let mail = wait_for("the reply", || shop.smtp.received().pop());
    assert!(header(&mail, "Cc").unwrap() == "tom@home.example" && mail.contains("Free return"), "{mail}");
}
