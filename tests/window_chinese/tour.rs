//! Where the walk goes beyond each route's own page: dialogs, refusals, and screens with nothing on them.

use serde_json::{Value, json};

use super::desk::{self, Desk};
use super::reader::Reader;

/// A screen, and what to click there for a dialog.
const DIALOGS: &[(&str, &[&str])] = &[
    ("/inbox", &["命令面板"]),
    ("/inbox", &["键盘快捷键"]),
    ("/inbox", &["导入工单", "粘贴文本"]),
    ("/inbox", &["写邮件"]),
    ("/inbox", &["筛选"]),
    ("/settings/rules", &["添加规则"]),
    ("/settings/alerts", &["添加通知"]),
    ("/knowledge?tab=replies", &["添加常用回复"]),
    ("/studio", &["添加智能体"]),
    ("/evals", &["新建数据集"]),
    ("/evals", &["添加用例"]),
    ("/evals", &["更多", "编写用例"]),
    ("/evals", &["更多", "删除数据集"]),
    ("/evals", &["运行"]),
    ("/settings/models", &["添加服务"]),
    ("/settings/models", &["添加价格"]),
    ("/settings/sources", &["添加来源", "邮箱"]),
    ("/settings/sources", &["添加来源", "Zendesk"]),
    ("/settings/sources", &["添加来源", "监视文件夹"]),
    ("/settings/tools", &["添加密钥"]),
    ("/settings/people", &["添加成员"]),
    ("/settings/people", &["添加工作区"]),
    ("/settings/people", &["需要密码登录"]),
];

/// A field's label, and what to type there.
type Entry = (&'static str, &'static str);

/// A screen, the button for a form there, and entries that the form refuses.
const REFUSED_FORMS: &[(&str, &str, &[Entry])] = &[
    ("/settings/models", "添加服务", &[("地址", "不是地址"), ("模型", "模型")]),
    ("/settings/people", "添加工作区", &[("名称", "海外")]),
    ("/settings/people", "需要密码登录", &[("新密码", "短"), ("再次输入", "短")]),
];

/// The addresses at which a route shows something of the desk.
fn paths_of(route: &str, desk: &Desk) -> Vec<String> {
    let ids = match route {
        "/inbox" => return vec![route.into(), "/inbox?queue=General".into(), "/inbox?view=all".into()],
        "/evals" => return vec![route.into(), "/evals?dataset=real".into()],
        "/runs/$id" => {
            let of_chats = desk.ids("runs.list", json!({"kind": "chat"}), "run_id");
            let of_a_ticket = desk.ids("runs.list", json!({"kind": "classify", "limit": 1}), "run_id");
            [of_chats, of_a_ticket].concat()
        }
        "/evals/$id" => {
            let dataset = &desk.ids("datasets.list", Value::Null, "id")[0];
            desk.ids("evals.list", json!({"id": dataset}), "id")
        }
        _ if route.contains('$') => panic!("say here what {route} is to show"),
        _ => return vec![route.into()],
    };
    ids.iter().map(|id| route.replace("$id", id)).collect()
}

pub fn walk_every_route(reader: &mut Reader, desk: &Desk) {
    for path in reader.routes().iter().flat_map(|route| paths_of(route, desk)) {
        reader.walk(&path);
    }
}

pub fn open_dialogs(reader: &mut Reader, desk: &Desk) {
    for (path, clicks) in DIALOGS {
        reader.visit(path);
        reader.read_dialog(|window| clicks.iter().for_each(|name| _ = window.click(name)));
    }
    let table = desk.shop.home.write("导出.csv", "编号,内容,分类\n1,请退款,退款\n2,,\n3,多了一格,退款,多\n");
    for path in ["/inbox", "/knowledge", "/learning"] {
        reader.visit(path);
        reader.read_dialog(|window| _ = window.drop_file(&table));
    }
    desk.window.go("/settings/privacy").fill("邮箱或电话号码", "customer@example.com");
    reader.read_dialog(|window| _ = window.click("查找"));
}

/// Beside the failures that the desk already holds.
pub fn provoke_errors(reader: &mut Reader, desk: &Desk) {
    let window = &desk.window;
    for (path, button, entries) in REFUSED_FORMS {
        reader.visit(path);
        reader.read_refusal(|window| {
            window.click(button);
            entries.iter().for_each(|(label, text)| _ = window.fill(label, text));
        });
    }
    window.go("/settings/backups").click("立即检查").wait_for_text(desk::LOGIN_REFUSAL);
    reader.read();
    for path in ["/runs/0", "/evals/0", "/chat?id=0"] {
        window.go(path).wait_for_css("main [role=alert]");
        reader.read();
    }
    window.go("/no/such/screen").wait_for_text("页面不存在");
    reader.read();

    window.go("/studio?view=yaml").click_css(".cm-content").press("Control+f").wait_for_css(".cm-search");
    reader.read();
    window.type_into(".cm-content", "多余: [").wait_for_css("main [role=alert]");
    reader.read();
    reader.read_dialog(|window| _ = window.click("发布"));
}

pub fn walk_an_empty_workspace(reader: &mut Reader, desk: &Desk) {
    desk.window.call("door.switch_workspace", json!({"name": "海外"}));
    desk.window.reload().wait_for_text("海外");
    for route in reader.routes().iter().filter(|route| !route.contains('$')) {
        reader.visit(route);
    }
}

pub fn lock(reader: &mut Reader, desk: &Desk) {
    desk.window.click("海外").wait_for_text("锁定或切换用户");
    reader.read();
    desk.window.click("锁定或切换用户").wait_for_text("请选择用户");
    reader.read();
}
