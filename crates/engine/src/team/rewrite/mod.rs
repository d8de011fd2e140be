//! Saves a team over its file, so that comments, order, styles and anchors outlive a form.
//!
//! The file's own text is copied wherever the old and the new team agree. The result is then parsed, and a place that
//! came out wrong is written again more bluntly.

mod anchors;
mod compare;
mod edit;
mod entries;
mod fresh;
mod layout;
mod outline;
mod scalar;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::{InvalidTeam, Team, TeamProblem};
use crate::fault::Fault;
use compare::{first_difference, same};
use edit::Editor;

/// Keys and list positions, in the new team.
type Path = Vec<String>;

/// How much of a node's spelling is given up.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Bluntness {
    #[default]
    Fine,
    /// A mapping loses its merge key, and a scalar its style.
    Plainer,
    /// The node is written anew, with no block scalar that could swallow the lines after it.
    Rewritten,
}

type BluntPlaces = BTreeMap<Path, Bluntness>;

impl Team {
    /// `original` with the smallest edits that make it read as this team.
    pub fn to_yaml_over(&self, original: &str) -> Result<String, InvalidTeam> {
        let new = serde_json::to_value(self).map_err(|error| unwritable(Fault::verbatim(error)))?;
        if let Some(edited) = value_of(original).and_then(|old| edit_until_right(original, &old, &new)) {
            return Ok(edited);
        }
        let whole = self.to_yaml()?;
        if reads_as(&whole, &new) { Ok(whole) } else { Err(unwritable(Fault::verbatim("YAML cannot hold this team"))) }
    }
}

fn unwritable(fault: Fault) -> InvalidTeam {
    InvalidTeam(vec![TeamProblem::new(&[], "malformed", "", fault)])
}

fn value_of(yaml: &str) -> Option<Value> {
    serde_json::to_value(Team::parse_unchecked(yaml).ok()?).ok()
}

fn reads_as(yaml: &str, team: &Value) -> bool {
    value_of(yaml).is_some_and(|read| same(&read, team))
}

fn edit_until_right(original: &str, old: &Value, new: &Value) -> Option<String> {
    if same(old, new) {
        return Some(original.to_owned());
    }
    let mut source = original.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !source.ends_with('\n') {
        source.push('\n');
    }
    let root = outline::read(&source)?;
    let write = |blunt_places: &BluntPlaces| {
        let mut editor = Editor::new(&source, &root, new, blunt_places);
        let edited = with_line_ends_of(original, &editor.document(&root, old)?);
        let unterminated = edited.trim_end_matches(['\r', '\n']);
        let stays_unterminated = !original.ends_with('\n') && reads_as(unterminated, new);
        Some((if stays_unterminated { unterminated.to_owned() } else { edited }, editor.changed))
    };
    let mut blunt_places = BluntPlaces::new();
    let mut best = loop {
        let (edited, changed) = write(&blunt_places)?;
        match value_of(&edited).map(|read| first_difference(&read, new)) {
            Some(None) => break edited,
            wrong => blunten(&mut blunt_places, wrong.flatten(), changed)?,
        }
    };
    // Some places were suspected wrongly.
    for path in Vec::from_iter(blunt_places.keys().cloned()) {
        let mut fewer = blunt_places.clone();
        fewer.remove(&path);
        if let Some((edited, _)) = write(&fewer).filter(|(edited, _)| reads_as(edited, new)) {
            (best, blunt_places) = (edited, fewer);
        }
    }
    Some(best)
}

/// Goes one step further at the place that read wrongly, or around it. `None` when no step is left.
fn blunten(places: &mut BluntPlaces, wrong: Option<Path>, changed: HashSet<Path>) -> Option<()> {
    // Text that does not parse names no place, so every edit is a suspect.
    let mut suspects: Vec<Path> = match wrong {
        Some(wrong) => (0..=wrong.len()).map(|depth| wrong[..depth].to_vec()).collect(),
        None => changed.into_iter().collect(),
    };
    suspects.retain(|path| places.get(path) != Some(&Bluntness::Rewritten));
    let deepest = suspects.iter().map(Vec::len).max()?;
    for path in suspects.into_iter().filter(|path| path.len() == deepest) {
        places.entry(path).and_modify(|level| *level = Bluntness::Rewritten).or_insert(Bluntness::Plainer);
    }
    Some(())
}

/// Gives back the byte order mark, each old line its own ending, and a new line that of the line above.
fn with_line_ends_of(original: &str, edited: &str) -> String {
    let body = original.trim_start_matches('\u{feff}');
    let mut endings: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut ending = "\n";
    for line in body.split_inclusive('\n').rev().filter(|line| line.ends_with('\n')) {
        let text = line.trim_end_matches(['\r', '\n']);
        ending = &line[text.len()..];
        endings.entry(text).or_default().push(ending);
    }
    let mut text = original[..original.len() - body.len()].to_owned();
    for line in edited.lines() {
        ending = endings.get_mut(line).and_then(Vec::pop).unwrap_or(ending);
        text.extend([line, ending]);
    }
    text
}
