//! An engineer's steps: cases from tickets, a shadow of a draft that changes nothing, trying a ticket, and teaching
//! a category by unconfirmed tickets.

use serde_json::{Value, json};

use super::desk::Desk;
use super::model::{WORKSPACES, marks_in};
use super::steps::ProvingStep;
use crate::support::items;

impl Desk {
    pub(super) fn proving_step(&mut self, step: &ProvingStep, number: usize) -> Option<()> {
        match step {
            ProvingStep::TakeCases => {
                let id = self.ticket(number)?["ticket"]["id"].clone();
                let change = json!({"type": "category", "category": (["refund", "logistics"][number % 2])});
                self.call("tickets.edit", json!({"ids": [id], "change": change}))?;
                let present = items(&self.api().get("datasets.list")).pop().map(|dataset| dataset["id"].clone());
                let new = json!({"name": "Cases", "target": {"kind": "triage"}});
                let id = present.or_else(|| self.double_click("datasets.create", new))?;
                let source = json!({"from": "tickets", "accepted": true});
                self.double_click("datasets.add", json!({"dataset_id": id, "source": source, "mask": false}))?;
            }
            ProvingStep::Shadow => {
                let live = self.api().get("teams.draft")["live_yaml"].as_str()?.to_owned();
                self.api().save_draft(&format!("{live}# Tried.\n"));
                self.double_click("experiment.start", json!({"shadow": true, "share": 1.0}))?;
            }
            ProvingStep::StopShadow => drop(self.double_click("experiment.stop", Value::Null)?),
            ProvingStep::MakeCategory => {
                let members = [number, number + 1].map(|at| self.ticket(at).map(|found| found["ticket"]["id"].clone()));
                let members = Vec::from_iter(members.into_iter().flatten());
                let confirmed = |desk: &Self| desk.shop.home.count("tickets WHERE confirmed_at IS NOT NULL");
                let before = confirmed(self);
                let categories = json!([{"name": "Logistics", "members": members}]);
                self.double_click(
                    "learning.adopt_categories",
                    json!({"source": {"from": "inbox"}, "categories": categories}),
                )?;
                assert_eq!(confirmed(self), before, "a guess is no confirmation");
            }
            ProvingStep::TriageWaiting => drop(self.double_click("learning.triage_waiting", Value::Null)?),
            ProvingStep::TryTicket => {
                let ticket = json!({"from": "inbox", "id": self.ticket(number)?["ticket"]["id"]});
                self.double_click(
                    "teams.try_ticket",
                    json!({"ticket": ticket, "ask_classifier": true, "draft_reply": true}),
                )?;
            }
        }
        Some(())
    }
}

/// Cases say what their tickets say and hold nobody forgotten, and no shadow of an equal draft shows a change.
pub fn figures_stay_true(desk: &Desk, workspace: usize, tickets: &[Value]) {
    let peek = |call, input| desk.api().peek(WORKSPACES[workspace], call, input);
    for dataset in items(&peek("datasets.list", Value::Null)) {
        for case in items(&peek("datasets.cases", json!({"id": dataset["id"]}))) {
            let marks = marks_in(&case["body"]["text"].to_string());
            assert!(marks.iter().all(|mark| !desk.model.forgotten[workspace].contains(mark)), "{case}");
            let own = tickets
                .iter()
                .map(|ticket| &ticket["ticket"])
                .find(|ticket| ticket["id"] == case["ticket_id"] && ticket["id"] == case["body"]["taken"]["ticket_id"]);
            let label = items(&case["body"]["checks"]).into_iter().find(|check| check["kind"] == "category");
            if let Some(ticket) = own {
                let confirmed = Some(&ticket["category"]).filter(|_| !ticket["confirmed_at"].is_null());
                assert_eq!(label.as_ref().map(|check| &check["value"]), confirmed, "{case} of {ticket}");
            }
        }
    }
    let past = items(&peek("experiment.past", Value::Null)).into_iter();
    let past = past.map(|one| peek("experiment.report", json!({"id": one["experiment"]["id"]})));
    for report in past.chain([peek("experiment.get", Value::Null)]).filter(Value::is_object) {
        assert!(report["changed"] == 0 && report["candidate"] == report["live"], "{report}");
    }
}
