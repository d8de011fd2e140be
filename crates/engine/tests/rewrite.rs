//! Saving a team over its file: worked cases, then seeded random edits.

#![allow(clippy::unwrap_used, clippy::panic)]

use baton_engine::team::Team;
use fastrand::Rng;
use serde_json::{Value, json};

const SEEDS: u64 = 500;

const COMMENTED: &str = r#"# The shop's team
---
version: 1
entry: desk   # where chats start

agents:
  # Greets
  desk: &base
    name: 前台  # shown to customers
    model: small
    settings: &cold {temperature: 0, max_tokens: 500}  # cheap
    instructions: |  # keep it short
      Greet the customer.

      Then find a colleague.
    handoffs:
      # Money first
      - billing  # the usual
      - {to: shipping, history: full}
      # Rarely
      - to: legal  # slow
        history: no_tools

  # Pays
  billing:
    <<: *base
    name: 'Billing'  # quoted
    description: >-
      Handles charges
      and refunds,
      kindly.
    tools: &lookups [find, refund]

  # Ships
  shipping:
    description: Says where
      a parcel is
      right now.  # wrapped
    name: "Caf\u00e9 shipping"  # escaped
    settings: *cold
    tools: *lookups
    evidence: []

# What agents may call
tools:
  find:
    kind: http
    needs_approval: false  # harmless
    parameters:
      properties:
        # The number
        order: {type: string}
        # The reason
        why: {type: string}
    args: [
      one,  # first
      # about two
      two,
      three  # last
    ]
triage:
  categories:
    refund: {}  # bare
# The end
"#;

fn value_of(yaml: &str) -> Value {
    serde_json::to_value(Team::parse_unchecked(yaml).unwrap_or_else(|error| panic!("{error}\n{yaml}"))).unwrap()
}

fn saved(original: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut value = value_of(original);
    edit(&mut value);
    let team: Team = serde_json::from_value(value).unwrap();
    let yaml = team.to_yaml_over(original).unwrap();
    // As text, because equality ignores the order of keys.
    assert_eq!(value_of(&yaml).to_string(), serde_json::to_string(&team).unwrap());
    yaml
}

/// Saves the team of the file with these replacements, and expects exactly that file.
#[track_caller]
fn assert_saves_as(original: &str, replacements: &[(&str, &str)]) {
    let expected = replacements.iter().fold(original.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from:?} is not in the file");
        text.replacen(from, to, 1)
    });
    let yaml = saved(original, |team| *team = value_of(&expected));
    assert!(yaml == expected, "{replacements:?} gave\n{yaml}");
}

fn between(from: &str, to: &str) -> &'static str {
    &COMMENTED[COMMENTED.find(from).unwrap()..COMMENTED.find(to).unwrap()]
}

fn templates() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../app/assets/teams")).unwrap();
    let mut texts: Vec<_> = folder.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

#[test]
fn line_ends_and_the_byte_order_mark_stay() {
    let (crlf, mixed) = (COMMENTED.replace('\n', "\r\n"), COMMENTED.replacen('\n', "\r\n", 20));
    for file in [COMMENTED, &crlf, &mixed, &format!("\u{feff}{crlf}"), COMMENTED.trim_end(), crlf.trim_end()] {
        assert_saves_as(file, &[]);
        assert_saves_as(file, &[("Greet the", "Greet thy")]);
    }
}

#[test]
fn a_changed_scalar_keeps_its_style_and_its_other_lines() {
    for replacement in [
        ("前台", "前厅"),
        ("'Billing'", "'Bill''s'"),
        (" shipping\"", " \\\"ships\\\"\""),
        ("Then find", "Then fund"),
        ("colleague.\n", "colleague.\n        Indented.\n"),
        ("|  #", "|-  #"),
        ("and refunds", "and refund"),
        ("and refunds,", "and refunds, "),
        ("kindly.", "kindly.\n\n      Always."),
        ("a parcel", "a marcel"),
        ("entry: desk", "entry: \"desk: 1\""),
        ("entry: desk", "entry: \"true\""),
        ("500", "501"),
        ("needs_approval: false", "needs_approval: true"),
        ("history: full", "history: none"),
        ("one,", "\"o, ne\","),
        ("前台  # shown to customers", "|-  # shown to customers\n      前\n      台"),
    ] {
        assert_saves_as(COMMENTED, &[replacement]);
    }
    assert_saves_as(COMMENTED, &[("Handles", "Handle"), ("kindly", "mildly")]);
    assert_saves_as(COMMENTED, &[("Says where", "\"Says: where"), ("now.", "now.\"")]);
    assert_saves_as("version: 1\nentry: \"one\\n\\\n  \\ two\n  three\"\n", &[("two", "too")]);
    assert_saves_as("version: 1\nentry: |\n  a\n\nmax_turns: 1\n", &[("|", "|+")]);
    assert_saves_as("{\"version\": 1, \"entry\": \"a\"}", &[("\"a\"", "\"b\"")]);
}

#[test]
fn entries_come_and_go_with_their_own_lines() {
    for replacement in [
        ("chats start\n", "chats start\nmax_turns: 3\n"),
        ("    evidence: []\n", "    evidence: []\n\n  legal:\n    name: Legal\n    tools: [find]\n"),
        ("evidence: []", "evidence: [source]"),
        ("refund: {}", "refund: {name: 退款}"),
        ("[find, refund]", "[find, track, refund]"),
        ("[find, refund]", "[refund]"),
        ("500}", "500, seed: 1}"),
        ("      - {to: shipping, history: full}\n", ""),
        ("      # Money first\n      - billing  # the usual\n", ""),
        ("        history: no_tools\n", ""),
        ("      # about two\n      two,\n", ""),
        ("three  # last\n", "three,  # last\n      four\n"),
        ("  desk: &base", "  front: &base"),
        (between("  # Ships", "# What agents"), ""),
    ] {
        assert_saves_as(COMMENTED, &[replacement]);
    }
    let wide = "version: 1\nagents:\n    a:\n        name: A\n";
    assert_saves_as(wide, &[("A\n", "A\n    b:\n        instructions: |\n            Hi\n")]);
}

#[test]
fn comments_move_with_their_entry() {
    let order = between("        # The number", "        # The reason");
    assert_saves_as(COMMENTED, &[(order, ""), ("    args:", &format!("{order}    args:"))]);
    let billing = between("      # Money", "      - {to");
    assert_saves_as(COMMENTED, &[(billing, ""), ("no_tools\n", &format!("no_tools\n{billing}"))]);
    assert_saves_as(COMMENTED, &[("      one,  # first\n", ""), ("two,\n", "two,\n      one,  # first\n")]);
}

#[test]
fn an_edit_to_one_user_of_an_anchor_leaves_the_others_as_they_were() {
    assert_saves_as(COMMENTED, &[("tools: *lookups", "tools: [find]")]);
    assert_saves_as(COMMENTED, &[("&lookups [find, refund]", "&lookups [find]"), ("*lookups", "[find, refund]")]);
    assert_saves_as(
        COMMENTED,
        &[("    tools: &lookups [find, refund]\n", ""), ("*lookups", "&lookups [find, refund]")],
    );
    assert_saves_as(COMMENTED, &[("model: small", "model: big"), ("kindly.\n", "kindly.\n    model: small\n")]);
    assert_saves_as(COMMENTED, &[("kindly.\n", "kindly.\n    model: big\n")]);
    assert_saves_as(COMMENTED, &[("[find, refund]\n", "[find, refund]\n    model: null\n")]);
    let merged = "version: 1\nagents:\n  a: &a\n    model: m\n  b:\n    <<: *a\n    name: B  # own\n";
    assert_saves_as(merged, &[("  a: &a\n    model: m\n", ""), ("    <<: *a\n", ""), ("own\n", "own\n    model: m\n")]);
}

#[test]
fn an_agent_moves_above_the_anchor_that_it_uses() {
    let (a, b) = ("  # A\n  a:\n    tools: &t [x]\n", "  # B\n  b:\n    tools: *t\n");
    let moved = "  # B\n  b:\n    tools: &t [x]\n  # A\n  a:\n    tools: [x]\n";
    assert_saves_as(&format!("version: 1\nagents:\n{a}{b}"), &[(&format!("{a}{b}"), moved)]);
}

#[test]
fn a_file_that_does_not_parse_is_replaced() {
    let team = Team::parse_unchecked(COMMENTED).unwrap();
    assert_eq!(team.to_yaml_over("agents: [").unwrap(), team.to_yaml().unwrap());
}

#[test]
fn rare_spellings_are_saved_too() {
    for file in [
        "# top\nversion: 1\nagents:\n  ? a\n  : name: x\n",
        "# top\nversion: 1\nagents:\n  a:\n    name: !!str x\n    model:\n    handoffs: [to: x]\n",
        "# top\nversion: 1\nentry: &id a\nagents:\n  *id : {name, model: }\n  b: {<<: [{name: x}, {model: y}]}\n",
        "# top\nversion: 1\nagents:\n  a:\n    name: >\n    model: |+\n\n\n    instructions: |2+\n       x\n\n...\n",
        "# top\nversion: 1\nagents:\n  a:\n    output_schema:\n    - - 1\n      - 2\n    -\n      a: 1\n    - &x\n      b: 1\n    - *x",
    ] {
        for seed in 0..60 {
            let yaml = saved(file, |team| drop(edit_at_random(team, &mut Rng::with_seed(seed))));
            assert!(yaml.starts_with("# top"), "seed {seed}: {file}\n{yaml}");
        }
    }
}

fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    match value {
        Value::Object(map) => map.iter().for_each(|(key, child)| pointers(child, format!("{pointer}/{key}"), all)),
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(child, at)| pointers(child, format!("{pointer}/{at}"), all))
        }
        _ => {}
    }
    all.push(pointer);
}

/// Makes one edit that leaves a team, and says where.
fn edit_at_random(team: &mut Value, random: &mut Rng) -> String {
    const TYPED: [&str; 16] =
        ["x", " ", "\n", "\n\n", ": ", " #", "'", "\"", "\\", "字", "\t", ",", "*", "\r", "\n  ", "- "];
    const KEYS: [&str; 8] = ["name", "model", "tools", "settings", "description", "extra", "a: b", "12"];
    let mut all = Vec::new();
    pointers(team, String::new(), &mut all);
    loop {
        let (mut edited, pointer) = (team.clone(), random.choice(&all).unwrap());
        let values =
            [json!("new"), json!("a\nb\n"), json!(["x"]), json!({}), json!({"name": "a\nb"}), json!([{"to": "x"}])];
        let (fresh, key, action) = (random.choice(values).unwrap(), random.choice(KEYS).unwrap(), random.u8(..4));
        match edited.pointer_mut(pointer).unwrap() {
            Value::String(text) => {
                let places: Vec<_> = (0..=text.len()).filter(|at| text.is_char_boundary(*at)).collect();
                match random.choice(places).unwrap() {
                    at if action == 0 && at < text.len() => drop(text.remove(at)),
                    at => text.insert_str(at, random.choice(TYPED).unwrap()),
                }
            }
            Value::Array(items) if action == 0 && !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
            Value::Array(items) if action == 1 => random.shuffle(items),
            Value::Array(items) => items.insert(random.usize(..=items.len()), fresh),
            Value::Object(map) => {
                let mut entries: Vec<_> = std::mem::take(map).into_iter().collect();
                let at = random.usize(..=entries.len());
                match action {
                    0 if at < entries.len() => drop(entries.remove(at)),
                    1 if at < entries.len() => entries[at].0 = key.to_owned(),
                    2 => random.shuffle(&mut entries),
                    _ => entries.insert(at, (key.to_owned(), fresh)),
                }
                map.extend(entries);
            }
            Value::Bool(flag) => *flag = !*flag,
            other => *other = json!(random.u8(..)),
        }
        if let Ok(valid) = serde_json::from_value::<Team>(edited) {
            *team = serde_json::to_value(valid).unwrap();
            return pointer.clone();
        }
    }
}

#[test]
fn random_edits_round_trip_and_spare_the_comments_elsewhere() {
    let comments = [
        ("/version", "# The shop's team"),
        ("/version", "# The end"),
        ("/entry", "# where chats start"),
        ("/agents/desk", "# Greets"),
        ("/agents/desk/name", "# shown to customers"),
        ("/agents/desk/settings", "# cheap"),
        ("/agents/desk/instructions", "# keep it short"),
        ("/agents/desk/handoffs/0", "# Money first"),
        ("/agents/desk/handoffs/2/to", "# slow"),
        ("/agents/billing/name", "# quoted"),
        ("/agents/shipping", "# Ships"),
        ("/agents/shipping/description", "# wrapped"),
        ("/tools/find", "# harmless"),
        ("/tools/find/parameters/properties/why", "# The reason"),
        ("/tools/find/args/0", "# first"),
        ("/tools/find/args/1", "# about two"),
        ("/triage/categories/refund", "# bare"),
    ];
    let old = value_of(COMMENTED);
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let mut new = old.clone();
        let places: Vec<_> = (0..random.usize(1..4)).map(|_| edit_at_random(&mut new, random)).collect();
        let yaml = saved(COMMENTED, |team| *team = new.clone());
        for (pointer, comment) in comments {
            let is_untouched = old.pointer(pointer) == new.pointer(pointer);
            assert!(!is_untouched || yaml.contains(comment), "seed {seed} lost {comment} at {places:?}:\n{yaml}");
        }
    }
}

#[test]
fn a_file_survives_many_saves() {
    for (template, seed) in templates().into_iter().chain([COMMENTED.to_owned()]).cycle().zip(0..SEEDS / 20) {
        let random = &mut Rng::with_seed(seed);
        let mut yaml = format!("# top\n{template}# bottom\n");
        for _ in 0..15 {
            let next = saved(&yaml, |team| drop(edit_at_random(team, random)));
            assert!(next.starts_with("# top") && next.contains("# bottom"), "seed {seed}:\n{yaml}\n{next}");
            yaml = next;
        }
    }
}

#[test]
fn one_more_character_in_a_template_is_one_changed_line() {
    for template in templates() {
        let (team, mut all) = (value_of(&template), Vec::new());
        pointers(&team, String::new(), &mut all);
        for pointer in all {
            let Some(text) = team.pointer(&pointer).unwrap().as_str() else { continue };
            let mut edited = team.clone();
            let middle = text.floor_char_boundary(text.len() / 2);
            *edited.pointer_mut(&pointer).unwrap() = json!(format!("{}§{}", &text[..middle], &text[middle..]));
            if let Ok(edited) = serde_json::from_value::<Team>(edited) {
                assert_eq!(edited.to_yaml_over(&template).unwrap().replace('§', ""), template, "{pointer}");
            }
        }
    }
}
