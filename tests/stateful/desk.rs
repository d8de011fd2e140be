//! Takes each step through the call table, as a window would, and notes in the model what it should have done.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::model::{CUSTOMERS, Model, WORKSPACES, address};
use super::steps::Step;
use crate::support::{Api, ModelServer, Reply, Request, Shop, items, letter, triage_model, wait_until};

const TEAM: &str = "
version: 1
entry: desk
agents: {desk: {instructions: Desk, tools: [refund]}}
tools:
  refund: {kind: http, description: Refunds, url: 'URL', parameters: {type: object, properties: {order: {type: string}}}}
triage: {categories: {refund: {}, logistics: {}}}
";
/// Whom every note mentions.
const COLLEAGUE: &str = "Colleague";
/// Refusals that leave all as it was, and that a person would understand.
const FAIR: [&str; 8] =
    ["taken", "stale", "not_mail", "not_found", "busy", "unchanged", "already_sent", "repeated_reply"];

pub struct Desk {
    api: Option<Api>,
    pub shop: Shop,
    pub server: ModelServer,
    pub model: Model,
    pub called: BTreeSet<&'static str>,
    workspace: usize,
    /// The ids by which this workspace's actions are undone, with the mark of a note.
    undoable: Vec<(Value, Option<String>)>,
}

/// It triages well. In a chat it refunds, and then fails.
fn refunding(request: &Request) -> Reply {
    if request.asks_for("category") || request.asks_for("summary") {
        return triage_model(request);
    }
    match request.said("tool").is_empty() {
        true => Reply::tool("refund", json!({"order": request.last_user_message()})),
        false => Reply::error(400, "the model is away"),
    }
}

fn pick<T: Clone>(all: &[T], number: usize) -> Option<T> {
    all.get(number % all.len().max(1)).cloned()
}

impl Desk {
    pub fn open() -> Self {
        let server = ModelServer::answering(refunding).route("/refund", |_| Reply::http(200, "made"));
        let shop = Shop::start();
        let api = Some(Api::open(&shop.home, Some(&server)));
        let mut desk = Self {
            api,
            shop,
            server,
            model: Model::default(),
            called: BTreeSet::new(),
            workspace: 0,
            undoable: Vec::new(),
        };
        desk.call("session.add_workspace", json!({"name": WORKSPACES[1]}));
        for _ in WORKSPACES {
            desk.api().call("members.add", json!({"name": COLLEAGUE, "role": "support"}));
            for step in [Step::Publish, Step::AddSource, Step::SwitchWorkspace] {
                desk.take(&step);
            }
        }
        desk
    }

    pub fn api(&self) -> &Api {
        self.api.as_ref().unwrap()
    }

    pub fn as_colleague(&self, workspace: usize, call: &str, input: Value) -> Value {
        self.api().try_peek_as(Some(COLLEAGUE), WORKSPACES[workspace], call, input).unwrap()
    }

    pub fn tickets_of(&self, workspace: usize) -> Vec<Value> {
        let peek = |call, input| self.api().peek(WORKSPACES[workspace], call, input);
        let rows = items(&peek("tickets.list", json!({"view": {"name": "all"}, "limit": 999})));
        let whole = |row: &Value| {
            let mut ticket = peek("tickets.get", json!({"id": row["id"]}));
            ticket["draft"] = peek("drafts.get", json!({"id": row["id"]}));
            ticket
        };
        rows.iter().rev().map(whole).collect()
    }

    pub fn ticket(&self, number: usize) -> Option<Value> {
        pick(&self.tickets_of(self.workspace), number)
    }

    fn fair(name: &str, answer: Result<Value, String>) -> Option<Value> {
        answer.inspect_err(|error| assert!(FAIR.iter().any(|kind| error.starts_with(kind)), "{name}: {error}")).ok()
    }

    pub fn call(&mut self, name: &'static str, input: Value) -> Option<Value> {
        self.called.insert(name);
        Self::fair(name, self.api().try_call(name, input))
    }

    pub fn double_click(&mut self, name: &'static str, input: Value) -> Option<Value> {
        self.called.insert(name);
        let [first, second] = self.api().twice(name, input).map(|answer| Self::fair(name, answer));
        first.or(second)
    }

    pub fn stored(&mut self) -> &mut super::model::Stored {
        &mut self.model.stored[self.workspace]
    }

    pub fn take(&mut self, step: &Step) {
        // A step with nothing to work on does nothing.
        self.try_step(step);
    }

    fn try_step(&mut self, step: &Step) -> Option<()> {
        match *step {
            Step::Import(customer) => {
                let mark = self.model.new_mark();
                self.model.rows.push((mark, customer % CUSTOMERS));
                self.import()?;
            }
            Step::ImportAgain => self.import()?,
            Step::MailIn(customer) => self.mail_in(customer % CUSTOMERS, None),
            Step::FollowUp(mail) => {
                let (answered, customer) = pick(&self.model.mails, mail)?;
                self.mail_in(customer, Some(&answered));
            }
            Step::Edit(number) => {
                let changes = [
                    json!({"type": "done", "done": true}),
                    json!({"type": "category", "category": "refund"}),
                    json!({"type": "priority", "priority": "high"}),
                    json!({"type": "done", "done": false}),
                    json!({"type": "waiting", "waiting": true}),
                    json!({"type": "tag", "tag": "vip", "on": true}),
                    json!({"type": "spam", "spam": number.is_multiple_of(2)}),
                    json!({"type": "suggestion", "taken": true}),
                ];
                let edit = json!({"ids": [self.ticket(number)?["ticket"]["id"]], "change": pick(&changes, number / 8)});
                let action = self.call("tickets.edit", edit)?;
                self.undoable.push((action, None));
            }
            Step::Note(number) => {
                let (id, mark) = (self.ticket(number)?["ticket"]["id"].clone(), self.model.new_mark());
                let action =
                    self.double_click("tickets.note", json!({"id": id, "text": format!("{mark} @{COLLEAGUE}")}))?;
                self.stored().written.insert(mark.clone(), BTreeSet::new());
                self.undoable.push((action, Some(mark)));
            }
            Step::ReadMentions(number) => {
                self.called.insert("notifications.mark_read");
                let id = self.ticket(number)?["ticket"]["id"].clone();
                self.as_colleague(self.workspace, "notifications.mark_read", json!({"ids": [id]}));
                let all = items(&self.as_colleague(self.workspace, "notifications.list", Value::Null));
                assert!(all.iter().all(|one| one["ticket_id"] != id || one["is_read"] == true), "{all:?}");
            }
            Step::Merge(one, other) => {
                let ids = [self.ticket(one)?, self.ticket(other)?].map(|ticket| ticket["ticket"]["id"].clone());
                let kept = self.double_click("tickets.merge", json!({"ids": ids}))?;
                self.undoable.push((kept, None));
            }
            Step::Split(number) => {
                let long: Vec<Value> = self
                    .tickets_of(self.workspace)
                    .into_iter()
                    .filter(|ticket| ticket["messages"][1].is_object())
                    .collect();
                let ticket = pick(&long, number)?;
                let message = pick(&items(&ticket["messages"])[1..], number / 8)?;
                let new = self.double_click(
                    "tickets.split",
                    json!({"id": ticket["ticket"]["id"], "message_id": message["id"]}),
                )?;
                self.undoable.push((new, None));
            }
            Step::Undo(number) => {
                let (action, note) = self.undoable.remove(self.undoable.len().checked_sub(1 + number % 3)?);
                self.call("tickets.undo", json!({"id": action}))?;
                self.stored().written.remove(&note?);
            }
            Step::Draft(number) => self.write(number, "drafts.save")?,
            Step::Send(number) => self.write(number, "outbox.send")?,
            Step::Withdraw(number) => {
                let entry = pick(&items(&self.api().get("outbox.list")), number)?;
                self.double_click("outbox.withdraw", json!({"id": entry["id"]}))?;
            }
            Step::Deliver => {
                self.called.insert("outbox.decide");
                self.deliver();
            }
            Step::TriageAgain(number) => {
                drop(self.call("tickets.retry", json!({"ids": [self.ticket(number)?["ticket"]["id"]]}))?)
            }
            Step::RefundAndRetry => {
                self.called.insert("chats.send");
                let order = self.model.new_mark();
                let chat = self.api().say(&Value::Null, &order);
                self.api().say_instead(&chat["chat"]["id"], &chat["exchanges"][0]["id"], &order);
            }
            Step::Lock => {
                self.call("door.lock", Value::Null);
                self.deliver();
                self.call("door.enter", json!({"user": "Me", "workspace": WORKSPACES[self.workspace]}));
            }
            Step::SwitchWorkspace => {
                self.workspace = 1 - self.workspace;
                self.undoable.clear();
                self.call("door.switch_workspace", json!({"name": WORKSPACES[self.workspace]}));
                self.deliver();
            }
            Step::Publish => {
                let yaml = format!("{}# {}\n", TEAM.replace("URL", &self.server.url("/refund")), self.model.new_mark());
                let edit = json!({"content": {"yaml": yaml}, "revision": self.api().get("teams.draft")["revision"]});
                let revision = self.call("teams.save", edit)?["revision"].clone();
                self.double_click("teams.publish", json!({"note": "", "revision": revision}));
                self.stored().version = self.stored().version.max(1) + 1;
            }
            Step::RollBack => {
                self.double_click("teams.roll_back", json!({"number": 2}))?;
                self.stored().version += 1;
            }
            Step::BackUp => {
                self.call("upkeep.back_up", json!({"path": self.shop.home.path("copy.db")}));
                self.model.backup = Some(self.model.stored.clone());
            }
            Step::Restore => {
                self.model.stored = self.model.backup.clone()?;
                self.called.insert("upkeep.restore");
                self.api.take()?.restore(&self.shop.home.path("copy.db"));
                self.undoable.clear();
                self.take(&Step::Restart);
            }
            Step::CancelRestore => {
                self.model.backup.as_ref()?;
                let backup = json!({"path": self.shop.home.path("copy.db")});
                if self.shop.home.is_on_postgres() {
                    assert_eq!(self.api().error_of("upkeep.restore", backup)["fault"]["code"], "restore_by_command");
                } else {
                    self.call("upkeep.restore", backup);
                }
                self.double_click("upkeep.cancel_restore", Value::Null);
                self.take(&Step::Restart);
            }
            Step::Forget(customer) => {
                self.call("upkeep.forget", json!({"customer": address(customer % CUSTOMERS), "rehearse": false}))
                    .unwrap();
                self.model.forget(customer % CUSTOMERS);
            }
            Step::RemoveSource => {
                let source = items(&self.api().get("sources.list")).pop()?;
                self.call("sources.delete", json!({"id": source["id"]}))?;
                self.stored().has_source = false;
            }
            Step::AddSource if self.stored().has_source => {}
            Step::AddSource => {
                self.call("sources.save", self.shop.source());
                self.stored().has_source = true;
                self.fetch();
            }
            Step::Restart => {
                self.api = None;
                self.api = Some(Api::open(&self.shop.home, Some(&self.server)));
                self.call("door.switch_workspace", json!({"name": WORKSPACES[self.workspace]}));
                self.fetch();
            }
            Step::AddArticles => {
                let internal = (!std::mem::replace(&mut self.stored().has_articles, true)).then_some(true);
                let path = self
                    .shop
                    .home
                    .write("margins.md", format!("# {}\n\nOur margin is forty percent.", self.model.new_mark()));
                self.call("knowledge.add", json!({"paths": [path], "internal": internal}))?;
            }
            Step::RenameArticle => {
                let mut article = self.article()?;
                article["title"] = json!(self.model.new_mark());
                self.call("knowledge.save", article)?;
            }
            Step::DeleteArticle { is_undone } => {
                let mut article = self.article()?;
                self.call("knowledge.delete", json!({"ids": [article["id"]]}))?;
                article["id"] = json!("");
                is_undone.then(|| self.double_click("knowledge.save", article))?;
            }
            Step::Proving(ref step, number) => self.proving_step(step, number)?,
            Step::Day(ref step, number) => self.day_step(step, number)?,
            Step::SaveReply => {
                let reply = json!({"title": self.model.new_mark(), "text": "Thank you."});
                self.double_click("drafts.change_saved_reply", json!({"after": reply}))?;
                self.stored().saved_replies += 1;
            }
        }
        Some(())
    }

    fn article(&self) -> Option<Value> {
        Some(self.api().call("knowledge.get", json!({"id": items(&self.api().get("knowledge.list")).pop()?["id"]})))
    }

    /// One file, which has grown by each row.
    fn import(&mut self) -> Option<()> {
        self.model.rows.first()?;
        let rows =
            self.model.rows.iter().map(|(mark, customer)| format!("{mark},{},About {mark}\n", address(*customer)));
        let path = self.shop.home.write("export.csv", format!("id,from,body\n{}", rows.collect::<String>()));
        self.double_click("imports.run", json!({"source": {"from": "path", "path": path}, "options": {}}));
        let marks: Vec<String> = self.model.rows.iter().map(|(mark, _)| mark.clone()).collect();
        self.stored().taken_in.extend(marks);
        Some(())
    }

    /// Each mail mentions the next customer.
    fn mail_in(&mut self, customer: usize, answers: Option<&str>) {
        let mark = self.model.new_mark();
        let text = format!("About {mark}, also ask {}", address((customer + 1) % CUSTOMERS));
        self.shop.mailbox.deliver(&mark, &letter(&mark, customer, answers, &text));
        self.model.mails.push((mark, customer));
        self.fetch();
    }

    fn fetch(&mut self) {
        self.called.insert("sources.sync");
        for workspace in WORKSPACES {
            self.api().peek(workspace, "sources.sync", Value::Null);
        }
        self.model.fetch();
    }

    /// Adds to a ticket's draft, for the customer whom the composer names, and saves or sends it.
    pub fn write(&mut self, number: usize, call: &'static str) -> Option<()> {
        let ticket = self.ticket(number)?;
        let customer = ticket["reply_route"]["to"].as_str()?.to_owned();
        let mark = self.model.new_mark();
        let text = format!("{}\n{mark}", ticket["draft"]["text"].as_str()?);
        self.model.meant_for.insert(mark.clone(), customer.clone());
        self.double_click(call, json!({"id": ticket["ticket"]["id"], "text": text}))?;
        self.stored().written.insert(mark, [customer].into());
        Some(())
    }

    /// Ends every reply's wait for an undo, and waits until the background has sent them, whoever has entered.
    fn deliver(&self) {
        for workspace in WORKSPACES {
            let with_state = |states: &[&str]| {
                let mut entries = items(&self.api().peek(workspace, "outbox.list", Value::Null));
                entries.retain(|entry| states.iter().any(|state| entry["state"] == *state));
                entries
            };
            for entry in with_state(&["waiting"]) {
                // It may have left by itself meanwhile.
                Self::fair(
                    "outbox.decide",
                    self.api().try_peek(workspace, "outbox.decide", json!({"id": entry["id"], "again": true})),
                );
            }
            wait_until("the outbox to empty", || with_state(&["waiting", "sending"]).is_empty());
        }
    }
}
