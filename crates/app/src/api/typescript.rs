//! The API table and the English of faults, as TypeScript.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};

use baton_engine::fault::{Fault, Remark, Term, Wording};
use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

use super::CallVisitor;

/// The contents of `ui/src/api/generated.ts`.
pub fn typescript() -> String {
    let mut file = File::new();
    super::door::visit_calls(&mut file);
    super::door::visit_window_calls(&mut file);
    super::visit_calls(&mut file);
    file.finish()
}

struct File {
    config: Config,
    seen: HashSet<TypeId>,
    /// By name. Two types of one name both stay, so that tsc reports the clash.
    types: BTreeSet<(String, String)>,
    calls: BTreeSet<String>,
}

impl File {
    fn new() -> Self {
        let config = Config::new().with_large_int("number");
        let mut file = Self { config, seen: HashSet::new(), types: BTreeSet::new(), calls: BTreeSet::new() };
        file.visit::<baton_runtime::notices::Notice>();
        file.visit::<crate::Error>();
        file.visit::<baton_formats::FileNotice>();
        file
    }

    fn finish(self) -> String {
        let calls: String = self.calls.into_iter().collect();
        let types: String = self.types.into_iter().map(|(_, declaration)| declaration).collect();
        format!(
            "// Generated from the API table by the `typescript` test of crates/app. Do not edit.\n\nexport interface Calls {{\n{calls}}}\n{types}"
        )
    }
}

impl CallVisitor for File {
    fn call<Input: TS + 'static, Output: TS + 'static>(&mut self, name: &'static str) {
        self.visit::<Input>();
        self.visit::<Output>();
        let input = Input::name(&self.config);
        let output = Output::name(&self.config);
        self.calls.insert(format!("  \"{name}\": {{ input: {input}; output: {output} }};\n"));
    }
}

impl TypeVisitor for File {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.types.insert((T::ident(&self.config), declaration));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// The contents of `ui/src/locales/en/faults.ts`.
pub fn fault_texts() -> String {
    let groups = [("faults", Fault::WORDINGS), ("terms", Term::WORDINGS), ("remarks", Remark::WORDINGS)];
    let groups: String = groups.into_iter().map(|(name, wordings)| text_group(name, wordings)).collect();
    format!("// Generated from crates/engine/src/fault by the `typescript` test of crates/app. Do not edit.\n{groups}")
}

fn text_group(name: &str, wordings: &[Wording]) -> String {
    let line = |wording: &Wording| format!("  {}: {},\n", wording.code(), json!(in_i18next(wording.english)));
    let lines: String = wordings.iter().map(line).collect();
    format!("\nexport const {name} = {{\n{lines}}};\n")
}

/// Rust's `{name}` becomes `{{name}}`, and `{name:?}` the same in quotation marks.
fn in_i18next(english: &str) -> String {
    let mut pieces = english.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (field, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        text += &match field.strip_suffix(":?") {
            Some(name) => format!("\"{{{{{name}}}}}\"{rest}"),
            None => format!("{{{{{field}}}}}{rest}"),
        };
    }
    text
}
