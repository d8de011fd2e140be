//! Both databases have the same tables, take the same mail and find the same tickets.

use serde_json::json;

use super::{found, tickets};
use crate::support::{Api, Home, Shop, items, letter, wait_until};

#[test]
fn the_tables_have_the_same_columns_in_the_same_order() {
    let (file, shared) = (Home::on_sqlite(), Home::on_postgres());
    assert!(tickets(&file).is_empty() && tickets(&shared).is_empty());
    let in_file = file.query(
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_xinfo(t.name) c
         WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name NOT LIKE 'ticket_search%'
         ORDER BY t.name, c.cid",
    );
    let in_shared = shared.query(
        "SELECT table_name || '.' || column_name FROM information_schema.columns
         WHERE table_schema = current_schema() AND table_name NOT IN ('ticket_search', 'shelf', 'baton_format')
             AND column_name != 'rowid'
         ORDER BY table_name, ordinal_position",
    );
    assert!(in_file.contains(&"tickets.body".into()));
    assert_eq!(in_shared, in_file);
    assert_eq!(shared.query("SELECT number FROM baton_format"), file.query("PRAGMA user_version"));
}

const TEXTS: [&str; 14] = [
    "退款还没到账",
    "到账了吗？如果今天没有，我就要退款",
    "到账的退款少了",
    "退款一二三四到账",
    "退款一二三四五六七到账",
    "我的iPhone15快递丢了，单号SF1402938475",
    "返品したいのですが",
    "Le café est arrivé cassé",
    "CAFE Müller, Straße 7",
    "Где моя ПОСЫЛКА? Мой заказ",
    "My parcel is late, and so is my refund",
    "Refunded twice: it's 100% o'clock",
    "ＦＵＬＬ width e-mail to help_desk@shop.example",
    "Đơn hàng chưa đến",
];

const FINDING: &str = "退|退款|到账|退款到账|退款没到账|退款 到账|快递丢了|iphone|iphone15快递|1402938475|sf14029|返品|したい|\
    café|cafe|CASSÉ|cass|muller|straße|посылка|посыл|мой|parcel|par|refund|REFUNDED|late refund|is|it's|100%|full|e-mail|\
    help_desk@shop.example|hàng|đơn|đến|#8192|filler|filler from:many@example.com|refund from:customer11@example.com|\
    refund -from:customer11@example.com|退款 tag:vip|退款 -tag:vip|refund is:done|refund is:open|tag:vip|\
    refund category:refund|退款 sort:oldest|退款 sort:newest|退款 sort:urgent|filler sort:oldest";
/// Among them, what would be syntax to one of the databases.
const DOUBTFUL: &str =
    r"款退|pa|nothing|strasse|мои|don|refund parcel café|'|\|a:*|!late|late&|(late|NEAR(|%|_|0_refund|#";

/// The texts lie at the first numbers, and across the ends of the first two blocks of PostgreSQL's index.
fn filled(home: Home) -> Home {
    let import = |rows: String| {
        home.write("tickets.csv", format!("id,from,body\n{rows}"));
        home.baton(&["triage", "tickets.csv", "--offline"]).ok();
    };
    for last in [0, 8_188, 16_376] {
        match (last, home.is_on_postgres()) {
            (0, _) => {}
            (_, true) => home.execute(&format!("SELECT setval(pg_get_serial_sequence('tickets', 'number'), {last})")),
            (_, false) => home.execute(&format!("UPDATE sqlite_sequence SET seq = {last} WHERE name = 'tickets'")),
        }
        import(
            (1..).zip(TEXTS).map(|(at, text)| format!("{},customer{at}@example.com,\"{text}\"\n", last + at)).collect(),
        );
    }
    // More than a search reads without its index.
    import((0..320).map(|at| format!("f{at},many@example.com,Filler {at}\n")).collect());
    let api = Api::open(&home, None);
    for (every, change) in
        [(2, json!({"type": "tag", "tag": "vip", "on": true})), (3, json!({"type": "done", "done": true}))]
    {
        let ids = home.query(&format!("SELECT id FROM tickets WHERE number % {every} = 0 AND number < 16391"));
        api.call("tickets.edit", json!({"ids": ids, "change": change}));
    }
    home
}

#[test]
fn a_search_finds_the_same_tickets_in_the_same_order() {
    let answers = |home: &Home| {
        let api = Api::open(home, None);
        let queries = FINDING.split('|').chain(DOUBTFUL.split('|'));
        Vec::from_iter(queries.map(|query| (query, found(&api, query, 999), found(&api, query, 4))))
    };
    let file = filled(Home::on_sqlite());
    let expected = answers(&file);
    for (query, all, _) in &expected[..FINDING.split('|').count()] {
        assert!(!all.is_empty(), "{query}");
    }
    assert_eq!(expected.iter().find(|(query, ..)| *query == "parcel").unwrap().1, [16_387, 8_199, 11]);
    for shared in [filled(Home::on_postgres()), file.migrated()] {
        let answers = answers(&shared);
        let differing: Vec<_> = expected.iter().zip(&answers).filter(|(expected, given)| expected != given).collect();
        assert!(differing.is_empty(), "SQLite, then PostgreSQL: {differing:?}");
    }
}

/// PostgreSQL's text holds no NUL, its B-trees no key over 2,700 bytes, and its search no word over 2,046.
#[test]
fn a_nul_and_a_very_long_id_address_or_word_stop_no_mail() {
    let noise = |length| String::from_iter(std::iter::repeat_with(fastrand::lowercase).take(length));
    let (id, address, word) = (noise(9_000), noise(9_000), noise(9_000));
    let many_words = Vec::from_iter((0..130_000).map(|_| noise(6))).join(" ");
    let shop = Shop::start_in(Home::on_postgres());
    let api = Api::open(&shop.home, None);
    api.call("sources.save", shop.source());
    let mails = [
        letter("nul", 1, None, "YmVmb3JlAGFmdGVy")
            .replace("Content-Type", "Content-Transfer-Encoding: base64\r\nContent-Type")
            .replace("Question 1", "=?utf-8?q?a=00b?="),
        letter(&id, 2, None, "A long id"),
        letter("answer", 2, Some(&id), "Its sequel"),
        letter("address", 3, None, "A long address").replace("customer3", &address),
        letter("word", 4, None, &format!("A long word {word}")),
        letter("words", 5, None, &format!("Plenty {many_words}")),
    ];
    for (name, mail) in mails.iter().enumerate() {
        shop.mailbox.deliver(&name.to_string(), mail);
        api.get("sources.sync");
    }
    wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
    assert_eq!((api.tickets().len(), shop.home.count("messages")), (5, 6));
    let from = format!("from:{address}@example.com");
    let searches = ["beforeafter", "long\0id", "sequel", &from, &word, "plenty"];
    assert_eq!(searches.map(|query| found(&api, query, 9)), [[1], [2], [2], [3], [4], [5]]);
    assert!(found(&api, &format!("{}0", &word[..8_000]), 9).is_empty());

    let first = api.tickets().into_iter().find(|row| row["number"] == 1).unwrap()["id"].clone();
    api.call("tickets.note", json!({"id": first, "text": "noted\0here"}));
    assert_eq!(found(&api, "noted here", 9), [1]);
    assert!(!items(&api.ticket(&first)["history"]).is_empty());
}

#[test]
fn a_nul_in_a_sqlite_desk_does_not_stop_its_move() {
    let home = Home::on_sqlite();
    Api::open(&home, None).paste("My parcel is late");
    home.execute("UPDATE tickets SET subject = 'before' || char(0) || 'after'");
    assert_eq!(found(&Api::open(&home.migrated(), None), "before after", 9), [1]);
}
