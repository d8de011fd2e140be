//! Groups mails into conversations by their references and their customer: two replies to one newsletter are two.
//! Someone who had a copy of a mail joins its conversation.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::address::domain;
use super::{Mail, subject};

/// One customer's conversation, as indexes into the mails, oldest first.
#[derive(Default)]
pub(crate) struct Thread {
    pub from_customer: Vec<usize>,
    pub from_staff: Vec<usize>,
}

impl Thread {
    /// Parts the customer's mails: an out-of-office reply in a real conversation is not what the customer wrote.
    pub fn own_and_automatic<'a>(&self, mail_at: impl Fn(usize) -> &'a Mail) -> (Vec<usize>, Vec<usize>) {
        let is_automatic = |index: &usize| mail_at(*index).automatic.is_some();
        let is_all_automatic = self.from_customer.iter().all(is_automatic);
        self.from_customer.iter().copied().partition(|index| is_all_automatic || !is_automatic(index))
    }
}

/// Threads come in the order of the mailbox. A mail that is there twice counts once.
pub(crate) fn group(mails: &[&Mail]) -> Vec<Thread> {
    let mut by_date: Vec<usize> = (0..mails.len()).collect();
    by_date.sort_by_key(|&index| mails[index].sent_at.unwrap_or(i64::MAX));
    let desk = desk_address(by_date.iter().map(|&index| mails[index]));
    let mut threads: Vec<Thread> = Vec::new();
    let mut thread_of = ThreadIndex::default();
    let mut copies = ThreadIndex::default();
    let mut seen = HashSet::new();
    for index in by_date {
        let mail = mails[index];
        // Some senders use one Message-ID for many mails, so the content counts too.
        let files: Vec<&[u8]> = mail.attachments.iter().map(|file| file.bytes.as_slice()).collect();
        let content = (subject::without_tags(&mail.subject), &mail.body, files);
        if mail.message_id.is_some() && !seen.insert((&mail.message_id, author(mail), content)) {
            continue;
        }
        let addressee = customer_written_to(mail, desk, &thread_of);
        let customer = addressee.unwrap_or(author(mail));
        let position = thread_of.find(mail, customer).or_else(|| copies.find(mail, customer)).unwrap_or(threads.len());
        if position == threads.len() {
            threads.push(Thread::default());
        }
        thread_of.insert(mail, customer, position);
        for copied in recipients(mail).filter(|&to| Some(to) != desk) {
            copies.0.extend(mail.message_id.as_deref().map(|id| ((id, copied), position)));
        }
        match addressee {
            Some(_) => threads[position].from_staff.push(index),
            None => threads[position].from_customer.push(index),
        }
    }
    threads.sort_by_key(|thread| thread.from_customer.iter().min().copied());
    threads
}

/// The position of each thread, by a message id in it and its customer.
#[derive(Default)]
struct ThreadIndex<'a>(HashMap<(&'a str, &'a str), usize>);

impl<'a> ThreadIndex<'a> {
    fn find(&self, mail: &Mail, customer: &str) -> Option<usize> {
        ids(mail).find_map(|id| self.0.get(&(id, customer)).copied())
    }

    fn insert(&mut self, mail: &'a Mail, customer: &'a str, position: usize) {
        for id in ids(mail) {
            self.0.insert((id, customer), position);
        }
    }
}

/// `None` unless the mail is from the staff.
fn customer_written_to<'a>(mail: &'a Mail, desk: Option<&str>, thread_of: &ThreadIndex) -> Option<&'a str> {
    let has_thread = |customer: &str| thread_of.find(mail, customer).is_some();
    let mut others = recipients(mail).filter(|&to| Some(to) != desk && to != author(mail));
    let is_to_desk = recipients(mail).next() == desk;
    if Some(author(mail)) == desk {
        // What the desk's address writes to itself, as a form or a group does, has come in.
        return others.find(|to| !is_to_desk || has_thread(to));
    }
    // A colleague answers from an address of their own; a customer's friend in copy also writes to the desk.
    if is_to_desk || has_thread(author(mail)) {
        return None;
    }
    others.find(|to| has_thread(to))
}

fn ids(mail: &Mail) -> impl Iterator<Item = &str> {
    mail.references.iter().chain(&mail.message_id).map(String::as_str)
}

fn author(mail: &Mail) -> &str {
    mail.author().map_or("", |contact| &contact.address)
}

fn recipients(mail: &Mail) -> impl Iterator<Item = &str> {
    mail.recipients.iter().map(|contact| contact.address.as_str())
}

/// The address that the most people write to; among equals, the one written to first. Answers from the place that
/// someone first wrote to do not count: two colleagues who answer a customer do not make that customer the desk.
fn desk_address<'a>(mails: impl Iterator<Item = &'a Mail>) -> Option<&'a str> {
    let mut writers: IndexMap<&str, HashSet<&str>> = IndexMap::new();
    let mut asked: HashSet<(&str, &str)> = HashSet::new();
    for mail in mails {
        if mail.references.is_empty() {
            asked.extend(recipients(mail).map(|to| (author(mail), domain(to))));
        }
        let is_answer_to = |to: &str| !mail.references.is_empty() && asked.contains(&(to, domain(author(mail))));
        // A copy to oneself does not make one the desk.
        for to in recipients(mail).filter(|&to| !is_answer_to(to) && to != author(mail)) {
            writers.entry(to).or_default().insert(author(mail));
        }
    }
    writers.into_iter().rev().max_by_key(|(_, writers)| writers.len()).map(|(address, _)| address)
}
