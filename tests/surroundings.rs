//! A full or read-only disk, no keyring and no network: each names the next step, and loses nothing.

use serde_json::Value;

use crate::support::{Home, ModelServer, Outcome, Window, free_port, ticket_file, triage_model, wait_until};

/// Runs a shell script whose data folder is a real disk of 4 MB, in a mount namespace of its own.
fn on_a_small_disk(script: &str) -> Outcome {
    let home = Home::on_sqlite().env("BATON", env!("CARGO_BIN_EXE_baton"));
    home.write("one.csv", ticket_file(["My parcel is late"]));
    home.write("many.csv", ticket_file((0..2_000).map(|number| format!("Refund {number}, please"))));
    let start = "mkdir data && mount -t tmpfs -o size=4m none data && $BATON triage one.csv >/dev/null 2>&1";
    let script = format!("{start} || exit 9\n{script}");
    Outcome::of(home.program("unshare").args(["--map-root-user", "--mount", "sh", "-c", &script]))
}

#[test]
fn a_full_disk_is_named_and_the_same_command_finishes_once_there_is_room() {
    for spare_kb in [0, 100, 600] {
        let outcome = on_a_small_disk(&format!(
            "cat /dev/zero >data/filler 2>/dev/null; truncate -s -{spare_kb}K data/filler
             $BATON triage many.csv >/dev/null && exit 8
             mount -o remount,size=40m data && $BATON triage many.csv >/dev/null && $BATON tickets list --json"
        ));
        let tickets = outcome.exits(0, "free some space").json_lines();
        assert_eq!(tickets.len(), 2_001);
        assert!(tickets.iter().all(|ticket| ticket["category"].is_string()));
    }
}

#[test]
fn a_read_only_folder_is_named() {
    let outcome = on_a_small_disk(
        "mount -o remount,ro data; $BATON triage many.csv && exit 8
         mount -o remount,rw data && $BATON tickets list --json",
    );
    assert_eq!(outcome.exits(0, "BATON_HOME").json_lines().len(), 1);
}

#[test]
fn a_data_folder_that_cannot_be_made_is_named() {
    let home = Home::on_sqlite();
    let failed = home.clone().env("BATON_HOME", home.write("file", "").join("data")).baton(&["tickets", "list"]);
    assert!(failed.code != Some(0) && failed.stderr.contains("BATON_HOME"), "{}", failed.stderr);
}

#[test]
fn with_no_keyring_a_key_is_held_in_memory_at_the_users_wish() {
    let (home, server) = (Home::on_sqlite(), ModelServer::answering(triage_model));
    let window = Window::open_without_keyring(&home);
    window.go("/settings/models").click("Add provider").fill("Address", &server.base_url());
    window.fill("API key", ModelServer::KEY).fill("Model", ModelServer::MODEL).click("Save");
    window.wait_for_text("The system keyring is not available").click("Hold until I quit").wait_for_text("Key saved");
    window.call("imports.run", serde_json::json!({"source": {"from": "samples"}, "options": {}}));
    wait_until("triage", || window.call("tickets.counts", Value::Null)["untriaged"] == 0);
    assert_eq!(server.requests()[0].headers["authorization"], format!("Bearer {}", ModelServer::KEY));
    assert!(home.files_holding(ModelServer::KEY).is_empty());
}

#[test]
fn with_no_network_the_device_suggests_and_the_same_command_asks_again_later() {
    let (home, server) = (Home::new(), ModelServer::answering(triage_model));
    let home = home.with_model(&server);
    home.write("tickets.csv", ticket_file(["My parcel is late"]));
    let cut_off = home.clone().env("OPENAI_BASE_URL", format!("http://127.0.0.1:{}/v1", free_port()));
    let ticket = cut_off.baton(&["triage", "tickets.csv", "--json"]).exits(0, "Check the address, the network").json();
    assert_eq!([&ticket["status"], &ticket["decided_by"]], ["needs_review", "on_device"]);
    let ticket = home.baton(&["triage", "tickets.csv", "--json"]).ok().json();
    assert_eq!([&ticket["status"], &ticket["decided_by"]], ["routed", "model"]);
}

#[test]
fn the_language_is_the_systems_and_not_that_of_lang_alone() {
    let home = Home::new().env("LANG", "en_US.UTF-8").env("LANGUAGE", "zh_CN:zh");
    home.write("tickets.csv", ticket_file(["我要退款，订单号 202603021234"]));
    assert_eq!(home.baton(&["triage", "tickets.csv", "--json"]).ok().json()["queue"], "退款队列");
    Window::open(&home).wait_for_text("设置");
}
