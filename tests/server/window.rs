//! The real window on a server.

use serde_json::{Value, json};

use crate::support::{Home, Served, Window, ticket_file, wait_until};

pub fn join(window: &Window, server: &Served, name: &str, role: &str) {
    let link = server.login("admin").call("access.invite", json!({"name": name, "role": role}));
    window.click("Default").click("Join a team").fill("Invitation link", link.as_str().unwrap()).press("Enter");
    let password = Served::password_of(name);
    window.wait_for_text("Join Default").fill("Password", &password).fill("Repeat it", &password).press("Enter");
    window.wait_for_text("Notifications");
}

#[test]
fn a_window_joins_works_there_with_its_own_files_and_switches_back() {
    let mut server = Served::start(Home::new(), &[]);
    let home = Home::on_sqlite();
    home.write("own.csv", ticket_file(["A ticket of my own desk"]));
    home.baton(&["triage", "own.csv"]).ok();
    let window = Window::open(&home);
    let refusal = |link: String| window.try_call("door.join", json!({"link": link})).unwrap_err()["kind"].clone();
    assert_eq!(refusal(format!("{}/#/join/made-up", server.url)), "link_used");
    assert_eq!(refusal("http://desk.example/#/join/a".into()), "invalid_address");
    join(&window, &server, "newcomer", "support");

    window
        .wait_for_text("Triage your first tickets")
        .drop_file(&home.write("export.csv", ticket_file(["My parcel is late"])));
    window.wait_for_text("Sender").press("Enter").wait_for_no_text("Mail address").open_view("All tickets");
    assert_eq!(server.login("support").tickets().len(), 1);
    window.call("tickets.export", json!({"path": home.path("out.csv")}));
    assert!(home.read("out.csv").contains("My parcel is late"));

    // The session lies in the keyring, and the window waits for a server that is away at its start.
    server.stop();
    window.wait_for_text("No connection");
    let window = window.restart();
    window.wait_for_text("The server cannot be reached").wait_for_text("Work on this computer");
    server.start_again();
    window.wait_for_text("newcomer").open_view("All tickets").wait_for_text("My parcel is late");

    let host = server.url.replace("http://", "");
    window
        .click("Default")
        .click("Work on this computer")
        .wait_for_no_text("newcomer")
        .wait_for_text("A ticket of my own desk");
    window.click("Default").click(&format!("Work on {host}")).wait_for_text("newcomer");
    window
        .click("Default")
        .click(&format!("Disconnect from {host}"))
        .click("Disconnect")
        .wait_for_text("A ticket of my own desk");
    assert_eq!(window.call("door.place", Value::Null), json!({"server": null, "on_server": false}));
    let admin = server.login("admin");
    wait_until("its session to end", || !admin.get("access.passes").to_string().contains("newcomer"));
}
