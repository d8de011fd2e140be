//! A workspace that was made in English, with something on every screen and a failure of each kind. All that its
//! people, its customers and its servers say is Chinese.

use std::fs;

use serde_json::{Value, json};

use crate::support::{ModelServer, Reply, Request, ScriptedMail, Shop, Window, items, wait_until};

pub const MODEL_REFUSAL: &str = "模型不接受这个请求";
pub const LOGIN_REFUSAL: &str = "账号已停用";
pub const MAIL_REFUSAL: &str = "查无此人";
/// The model refuses a text that holds this.
const REFUSED_WORD: &str = "优惠券";

const SAMPLES: &str = include_str!("../../crates/app/assets/samples.csv");
const MAIL: &str = "Message-ID: <1@example.com>\r\nFrom: customer@example.com\r\nTo: help@shop.example\r\n\
    Subject: 快递\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n我的快递到哪了？\r\n";

/// The fields are in the order in which they must end.
pub struct Desk {
    pub window: Window,
    pub shop: Shop,
    model: ModelServer,
}

fn model(request: &Request) -> Reply {
    let asked = request.last_user_message();
    // A ticket to classify comes after similar ones.
    if asked.lines().rev().take(3).any(|line| line.contains(REFUSED_WORD)) {
        return Reply::error(400, MODEL_REFUSAL);
    }
    if request.asks_for("category") {
        let category = if asked.contains("快递") { "logistics" } else { "refund" };
        return Reply::text(json!({"reason": "客户是这样说的。", "category": category}));
    }
    if request.asks_for("summary") {
        return Reply::text(json!({"summary": "简短的摘要。"}));
    }
    match request.said("tool").len() {
        0 => Reply::tool("transfer_to_billing", json!({})),
        1 => Reply::tool("find_order", json!({"order_id": "1001"})),
        2 if asked.contains("退款") => Reply::tool("refund_order", json!({"order_id": "1001"})),
        _ => Reply::text("订单明天送达。"),
    }
}

impl Desk {
    pub fn open() -> Self {
        let model = ModelServer::answering(model);
        let shop = Shop::start();
        let window = Window::open(&shop.home.clone().with_model(&model));
        let desk = Self { window, shop, model };
        desk.publish_every_template();
        desk.connect_failing_sources();
        desk.work_on_tickets();
        desk.fail_a_reply();
        desk.chat();
        desk.run_an_eval();
        desk.change_settings();
        desk
    }

    pub fn ids(&self, call: &str, input: Value, key: &str) -> Vec<String> {
        let rows = items(&self.window.call(call, input));
        rows.iter().map(|row| row[key].as_str().unwrap().to_owned()).collect()
    }

    fn get(&self, call: &str) -> Value {
        self.window.call(call, Value::Null)
    }

    fn wait_for_triage(&self) {
        wait_until("triage", || self.get("tickets.counts")["untriaged"] == 0);
    }

    /// The last one gives the agent that a chat starts with.
    fn publish_every_template(&self) {
        for template in ["weather", "stock_check", "knowledge_assistant", "front_desk"] {
            self.window.call("teams.apply_template", json!({"template": template}));
        }
        let revision = &self.get("teams.draft")["revision"];
        self.window.call("teams.publish", json!({"note": "加入模板", "revision": revision}));
    }

    /// A mailbox that cannot send, one that refuses its login, and a folder that has gone.
    fn connect_failing_sources(&self) {
        let smtp = ScriptedMail::start("220 ready", |line| match line.starts_with("RCPT") {
            true => format!("550 {MAIL_REFUSAL}"),
            false => "250 ok".into(),
        });
        let mut mailbox = self.shop.source();
        mailbox["name"] = json!("客服邮箱");
        mailbox["config"]["smtp"]["port"] = json!(smtp.port);
        self.window.call("sources.save", mailbox.clone());
        self.shop.mailbox.deliver("1", MAIL);

        let imap =
            ScriptedMail::imap(|command| command.starts_with("LOGIN").then(|| format!("TAG NO {LOGIN_REFUSAL}")));
        mailbox["name"] = json!("旧邮箱");
        mailbox["config"]["login"] = json!("old@shop.example");
        mailbox["config"]["imap"]["port"] = json!(imap.port);
        self.window.call("sources.save", mailbox);

        let folder = self.shop.home.path("来信");
        fs::create_dir(&folder).unwrap();
        let config = json!({"kind": "folder", "path": folder});
        self.window.call("sources.save", json!({"name": "共享文件夹", "config": config, "hold": false}));
        fs::remove_dir(folder).unwrap();

        wait_until("one mail and two failed sources", || {
            self.window.try_call("sources.sync", Value::Null).ok();
            let failed = items(&self.get("sources.list")).iter().filter(|source| !source["error"].is_null()).count();
            failed == 2 && self.get("tickets.counts")["all"] == 1
        });
    }

    fn work_on_tickets(&self) {
        let chinese_samples: Vec<&str> = SAMPLES.lines().filter(|row| !row.is_ascii()).collect();
        let text = format!("编号,主题,内容,分类\n{}", chinese_samples.join("\n"));
        self.window.call("imports.run", json!({"source": {"from": "text", "text": text}, "options": {}}));
        self.wait_for_triage();

        let search = |query: &str| {
            self.ids("tickets.list", json!({"view": {"name": "search", "query": query}, "limit": 20}), "id")
        };
        let ids = search("订单");
        let me = &self.get("session.get")["user"]["id"];
        for change in [
            json!({"type": "category", "category": "complaint"}),
            json!({"type": "queue", "queue": "General"}),
            json!({"type": "assign", "user_id": me}),
        ] {
            self.window.call("tickets.edit", json!({"ids": ids[..1], "change": change}));
        }
        self.window.call("tickets.edit", json!({"ids": ids, "change": {"type": "accept"}}));
        self.window.call("tickets.note", json!({"id": ids[0], "text": "已联系仓库。"}));
    }

    fn fail_a_reply(&self) {
        let view = json!({"view": {"name": "sender", "address": "customer@example.com"}, "limit": 1});
        let ticket = &self.ids("tickets.list", view, "id")[0];
        let entry = self.window.call("outbox.send", json!({"id": ticket, "text": "明天送达。"}));
        self.window.call("outbox.decide", json!({"id": entry, "again": true}));
        wait_until("the reply to fail", || self.get("outbox.list")[0]["state"] == "failed");
    }

    fn chat(&self) {
        for (text, status) in [
            ("卡号 4111 1111 1111 1111 的订单到哪了？", "completed"),
            ("请给我退款。", "needs_approval"),
            ("优惠券怎么用？", "failed"),
        ] {
            let id = self.window.call("chats.send", json!({"draft": false, "text": text}));
            wait_until(text, || self.window.call("chats.get", json!({"id": id}))["exchanges"][0]["status"] == status);
        }
    }

    /// One of its cases ends in the provider's error.
    fn run_an_eval(&self) {
        let dataset = self.window.call("datasets.create", json!({"name": "已确认", "target": {"kind": "triage"}}));
        let check = json!({"kind": "field", "name": "order_id", "value": "1001"});
        let refused = json!({"text": "优惠券用不了", "checks": [check], "note": "", "recordings": []});
        for source in [json!({"from": "tickets", "accepted": true}), json!({"from": "written", "body": refused})] {
            self.window.call("datasets.add", json!({"dataset_id": dataset, "source": source, "mask": false}));
        }
        let side = json!({"team": {"from": "published"}, "options": {"stream": false}});
        let eval = self.window.call("evals.start", json!({"dataset_id": dataset, "sides": [side, side], "repeats": 1}));
        wait_until("the eval", || self.window.call("evals.get", json!({"id": eval}))["left"] == 0);
    }

    /// Each of these leaves an entry in the audit log.
    fn change_settings(&self) {
        let home = &self.shop.home;
        let article = home.write("配送.md", "延误的快递会在三天内送达。");
        let table = home.write("订单.csv", "订单号,状态\n1001,已发货\n");
        let provider = json!({"id": "", "name": "备用", "base_url": self.model.base_url(), "api": "chat", "model": "模型", "has_key": false});
        let price = json!({"input": 1, "cached": null, "output": 2});
        let retention = json!({"tickets": 365, "chats": null, "traces": null});
        for (call, input) in [
            ("knowledge.add", json!({"paths": [article]})),
            ("tools.import_table", json!({"path": table})),
            ("members.add", json!({"name": "同事", "role": "support"})),
            ("session.add_workspace", json!({"name": "海外"})),
            ("session.set_language", json!({"language": "zh-CN"})),
            ("providers.save", json!({"provider": provider, "hold": false})),
            ("providers.set_policy", json!({"placeholders": false, "monthly_budget": 100, "prices": {"模型": price}})),
            ("upkeep.set", json!({"retention": retention, "daily_backup": true})),
            ("tickets.export", json!({"path": home.path("工单.csv")})),
            ("upkeep.back_up", json!({"path": home.path("备份.db")})),
        ] {
            self.window.call(call, input);
        }
        if !home.is_on_postgres() {
            self.window.call("upkeep.restore", json!({"path": home.path("备份.db")}));
        }
    }
}
