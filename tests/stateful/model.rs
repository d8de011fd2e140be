//! What has to be true of the desk. Every text that anyone writes holds a mark, such as `mark7x`, by which it is found.

use std::collections::{BTreeMap, BTreeSet};

pub const CUSTOMERS: usize = 3;
pub const WORKSPACES: [&str; 2] = ["Default", "Second"];

pub fn address(customer: usize) -> String {
    format!("customer{customer}@example.com")
}

pub fn marks_in(text: &str) -> Vec<String> {
    let is_mark = |word: &&str| word.strip_prefix("mark").and_then(|rest| rest.strip_suffix('x')).is_some();
    text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(is_mark).map(str::to_owned).collect()
}

/// What a backup holds of one workspace.
#[derive(Clone, Default)]
pub struct Stored {
    pub has_source: bool,
    /// The marks of the mails and rows that it has taken in.
    pub taken_in: BTreeSet<String>,
    /// The marks of notes and drafts, each with the customers with whose ticket it may be forgotten.
    pub written: BTreeMap<String, BTreeSet<String>>,
    pub saved_replies: usize,
    pub saved_views: usize,
    pub version: u64,
    pub has_articles: bool,
}

#[derive(Default)]
pub struct Model {
    pub stored: [Stored; 2],
    pub backup: Option<[Stored; 2]>,
    /// The mails in the mailbox, in order, with their customers.
    pub mails: Vec<(String, usize)>,
    pub rows: Vec<(String, usize)>,
    /// By workspace, the marks of what a forgotten customer wrote, and of what may have gone with them.
    pub forgotten: [BTreeSet<String>; 2],
    pub released: BTreeSet<String>,
    /// The customer whom each draft and reply was written for.
    pub meant_for: BTreeMap<String, String>,
    marks: usize,
}

impl Model {
    pub fn new_mark(&mut self) -> String {
        self.marks += 1;
        format!("mark{}x", self.marks)
    }

    /// Each workspace with the mailbox takes in what it has not forgotten.
    pub fn fetch(&mut self) {
        for stored in self.stored.iter_mut().filter(|stored| stored.has_source) {
            stored.taken_in.extend(self.mails.iter().map(|(mark, _)| mark.clone()));
        }
    }

    pub fn forget(&mut self, customer: usize) {
        let theirs = self.mails.iter().chain(&self.rows).filter(|(_, from)| *from == customer).map(|(mark, _)| mark);
        for (stored, forgotten) in self.stored.iter().zip(&mut self.forgotten) {
            forgotten.extend(theirs.clone().filter(|mark| stored.taken_in.contains(*mark)).cloned());
        }
        let written = self.stored.iter().chain(self.backup.iter().flatten()).flat_map(|stored| &stored.written);
        self.released
            .extend(written.filter(|(_, owners)| owners.contains(&address(customer))).map(|(mark, _)| mark.clone()));
    }

    /// The marks of the mails and rows that a workspace has to show, each once.
    pub fn due_in(&self, workspace: usize) -> Vec<String> {
        self.stored[workspace].taken_in.difference(&self.forgotten[workspace]).cloned().collect()
    }
}
