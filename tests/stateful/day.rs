//! The steps of a team's day: files and copies, mail that answers nothing, one reply to many, and the desk's settings.

use serde_json::{Value, json};

use super::desk::Desk;
use super::model::{CUSTOMERS, address};
use super::steps::DayStep;
use crate::support::items;

pub const THIRD_PARTY: &str = "depot@maker.example";

impl Desk {
    pub(super) fn day_step(&mut self, step: &DayStep, number: usize) -> Option<()> {
        match step {
            DayStep::Attach => {
                self.write(number, "drafts.save")?;
                let ticket = self.ticket(number)?;
                let (id, mark) = (&ticket["ticket"]["id"], self.model.new_mark());
                self.model.meant_for.insert(mark.clone(), ticket["reply_route"]["to"].as_str()?.into());
                let file = self.call(
                    "drafts.upload",
                    json!({"paths": [self.shop.home.write(&format!("{mark}.txt"), "A label")]}),
                )?;
                self.double_click(
                    "drafts.enclose",
                    json!({"id": id, "attach": [file[0]["id"]], "cc": ["boss@shop.example"]}),
                )?;
            }
            DayStep::Compose => {
                let source = items(&self.api().get("sources.list")).pop()?;
                let to = address(number % CUSTOMERS);
                self.send_fresh("outbox.compose", &source["id"], &to, &to)?;
            }
            DayStep::Forward => {
                let ticket = self.ticket(number).filter(|ticket| ticket["reply_route"].is_object())?;
                let owner = ticket["ticket"]["sender_address"].as_str()?;
                self.send_fresh("outbox.forward", &ticket["ticket"]["id"], THIRD_PARTY, owner)?;
            }
            DayStep::ReplyToMany => {
                let ids: Vec<Value> =
                    (0..3).filter_map(|step| Some(self.ticket(number + step)?["ticket"]["id"].clone())).collect();
                let mut replies =
                    items(&self.call("outbox.preview_many", json!({"ids": ids, "text": "About #{{number}}:"}))?);
                for reply in replies.iter_mut().filter(|reply| reply["problem"].is_null()) {
                    let mark = self.model.new_mark();
                    self.model.meant_for.insert(mark.clone(), reply["to"].as_str()?.into());
                    reply["text"] = json!(mark);
                }
                let sent = self.double_click("outbox.send_many", json!({"replies": replies, "afterwards": "done"}))?;
                if number.is_multiple_of(2) {
                    self.double_click("outbox.withdraw_many", json!({"ids": sent["entry_ids"]}))?;
                }
            }
            DayStep::Read => {
                let id = self.ticket(number)?["ticket"]["id"].clone();
                self.call("tickets.mark_read", json!({"ids": [id], "read": number.is_multiple_of(2)}))?;
            }
            DayStep::ChangeRule => {
                let before = items(&self.api().get("desk.rules")).into_iter().find(|rule| rule["name"] == "Ours");
                let mut after =
                    json!({"name": "Ours", "when": {"senders": [address(number % CUSTOMERS)]}, "tags": ["ruled"]});
                after[["close", "spam", "unused"][number / CUSTOMERS % 3]] = json!(true);
                after["queue"] = json!("Finance");
                self.double_click("desk.change_rule", json!({"before": before, "after": after}))?;
            }
            DayStep::Block => {
                self.double_click(
                    "desk.block",
                    json!({"sender": address(number % CUSTOMERS), "blocked": number.is_multiple_of(2)}),
                )?;
            }
            DayStep::SaveView => {
                let view = json!({"name": self.model.new_mark(), "query": "is:open"});
                self.double_click("desk.change_view", json!({"after": view}))?;
                self.stored().saved_views += 1;
            }
            DayStep::SetUp => self.set_up(number)?,
            DayStep::Night => {
                let yesterday = jiff::Timestamp::now().as_millisecond() - 86_400_000;
                self.shop.home.execute(&format!("UPDATE tickets SET triaged_at = {yesterday} WHERE triaged_at > 0"));
            }
        }
        Some(())
    }

    fn send_fresh(&mut self, call: &'static str, id: &Value, to: &str, owner: &str) -> Option<()> {
        let mark = self.model.new_mark();
        self.model.meant_for.insert(mark.clone(), to.into());
        self.double_click(call, json!({"id": id, "to": to, "subject": "A question", "text": mark}))?;
        self.stored().written.insert(mark, [owner.into()].into());
        Some(())
    }

    fn set_up(&mut self, number: usize) -> Option<()> {
        let minutes = 1 + number;
        let targets = json!({"high": minutes, "medium": minutes, "low": minutes});
        self.double_click("desk.set_targets", json!({"before": self.api().get("desk.targets"), "after": targets}))?;
        self.double_click("desk.set_signature", json!({"text": "{{me}}"}))?;
        self.double_click("desk.set_lookup", json!({}))?;
        let source = items(&self.api().get("sources.list")).pop()?["id"].clone();
        self.double_click("desk.set_letterhead", json!({"id": source, "from_name": "Shop"}))?;

        let channel = json!({"id": "", "name": "Leads", "service": "mail", "events": ["overdue"], "source_id": source, "to": ["lead@shop.example"]});
        let id = self.double_click("alerts.save", json!({"channel": channel, "hold": false}))?;
        assert_eq!(items(&self.api().get("alerts.list")).len(), 1);
        self.call("alerts.test", json!({"id": id}));
        self.double_click("alerts.delete", json!({"id": id})).map(drop)
    }
}
