//! Forgetting a customer, in every workspace where the caller is an admin.

use std::collections::BTreeSet;

use baton_engine::personal::{self, PersonalKind};
use baton_store::upkeep::{self, Erased, MentioningTicket, Mentions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::knowledge::saved_replies;
use crate::{Error, Fault, Result, Session, classifier};

/// Where servers on a shared database shelve uploads and downloads. A user's id and a workspace's follow.
pub const SHELVED_TRANSFERS: &str = "transfers/";

#[derive(Deserialize, TS, JsonSchema)]
pub struct Forgetting {
    /// A mail address or a phone number.
    pub customer: String,
    /// Only say what would be erased.
    pub rehearse: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ForgetChoice {
    #[serde(flatten)]
    pub forgetting: Forgetting,
    /// The tickets to erase, of those that a rehearsal listed. In the others the customer is masked. By default their
    /// own are erased, and those with no sender.
    #[ts(optional)]
    pub erase: Option<BTreeSet<String>>,
}

impl From<Forgetting> for ForgetChoice {
    fn from(forgetting: Forgetting) -> Self {
        Self { forgetting, erase: None }
    }
}

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Forgotten {
    pub erased: Erased,
    /// Each ticket that is erased, or in which the customer is masked.
    pub tickets: Vec<MentioningTicket>,
    /// The customer's other addresses and phones, which no other sender's ticket holds.
    pub also: BTreeSet<String>,
    /// Backups, exports, articles, saved replies and others' attachments that may still hold their data.
    pub beyond_reach: BTreeSet<String>,
    /// The names of those that it reaches.
    pub workspaces: Vec<String>,
    /// How many it does not, since the caller is no admin there.
    pub untouched_workspaces: usize,
}

fn mentions_of<'a>(identifiers: impl IntoIterator<Item = &'a String>) -> Result<Mentions> {
    Mentions::of(identifiers).ok_or_else(|| Error::bad_input(Fault::NotACustomer))
}

pub(crate) async fn forget(session: &Session, ForgetChoice { forgetting, erase }: ForgetChoice) -> Result<Forgotten> {
    let customer = forgetting.customer.trim().to_owned();
    let rehearse = forgetting.rehearse;
    let (stores, untouched_workspaces) = session.store.where_admin().await?;
    let reached: Vec<Session> = stores.into_iter().map(|store| session.with_store(store)).collect();
    let also = other_identifiers(&reached, &customer, erase.as_ref()).await?;
    let asked = upkeep::Forgetting { mentions: mentions_of(also.iter().chain([&customer]))?, erase, rehearse };

    let mut forgotten = Forgotten { also, untouched_workspaces, ..Forgotten::default() };
    for workspace in &reached {
        let (erased, tickets) = workspace.store.forget_customer(asked.clone()).await?;
        forgotten.erased += erased;
        forgotten.beyond_reach.extend(beyond_reach(workspace, &asked.mentions, &tickets).await?);
        forgotten.tickets.extend(tickets);
        forgotten.workspaces.push(workspace.scope().workspace_name.clone());
        if !rehearse {
            classifier::forget_trained(workspace).await?;
            forget_transfers(workspace).await?;
        }
    }
    if !rehearse {
        session.store.database().wipe_remains().await?;
    }
    Ok(forgotten)
}

/// Any of a workspace's uploads and downloads may name the customer.
async fn forget_transfers(session: &Session) -> Result<()> {
    let database = session.store.database();
    if !database.is_shared() {
        return Ok(());
    }
    let files = database.shelved_under(SHELVED_TRANSFERS.into()).await?;
    let user_ids: BTreeSet<&str> = files.iter().filter_map(|file| file.name.split('/').nth(1)).collect();
    for user_id in user_ids {
        database.clear_shelf(format!("{SHELVED_TRANSFERS}{user_id}/{}/", session.scope().workspace_id)).await?;
    }
    Ok(())
}

async fn tickets_mentioning(workspaces: &[Session], identifier: &String) -> Result<Vec<MentioningTicket>> {
    let mut found = Vec::new();
    for workspace in workspaces {
        found.extend(workspace.store.mentioning_tickets(mentions_of([identifier])?).await?);
    }
    Ok(found)
}

/// The address of a phone's owner, and the phones that the customer alone has written. Whoever spares the ticket that
/// holds a phone says that its sender only mentions it.
async fn other_identifiers(
    workspaces: &[Session],
    customer: &String,
    erase: Option<&BTreeSet<String>>,
) -> Result<BTreeSet<String>> {
    let given = mentions_of([customer])?;
    let tickets = tickets_mentioning(workspaces, customer).await?;
    // A phone's owner is the one sender who wrote it. Where several did, it is not known whose it is.
    let senders: BTreeSet<Option<&String>> = tickets.iter().map(|ticket| ticket.sender.as_ref()).collect();
    let is_spared = erase.is_some_and(|ids| !tickets.iter().any(|ticket| ids.contains(&ticket.id)));
    let has_one_owner = senders.len() == 1 && !customer.contains('@') && !is_spared;
    let own: BTreeSet<&String> =
        senders.into_iter().flatten().filter(|sender| has_one_owner || given.occur_in(sender)).collect();
    let is_own = |ticket: &MentioningTicket| ticket.sender.as_ref().is_some_and(|sender| own.contains(sender));

    let mut also: BTreeSet<String> =
        own.iter().filter(|sender| Mentions::of([**sender]).is_some()).map(ToString::to_string).collect();
    let phones = tickets.iter().filter(|ticket| is_own(ticket)).flat_map(|ticket| phones_in(&ticket.text));
    for phone in phones.collect::<BTreeSet<_>>() {
        if tickets_mentioning(workspaces, &phone).await?.iter().all(is_own) {
            also.insert(phone);
        }
    }
    also.retain(|other| !given.occur_in(other));
    Ok(also)
}

fn phones_in(text: &str) -> Vec<String> {
    let phones = personal::find(text).into_iter().filter(|found| found.kind == PersonalKind::Phone);
    phones.map(|found| text[found.range].to_owned()).collect()
}

async fn beyond_reach(session: &Session, mentions: &Mentions, tickets: &[MentioningTicket]) -> Result<Vec<String>> {
    let mut places = session.store.copies_made().await?;
    places.extend(super::backup::copies_in(&session.config().home).iter().map(|path| path.display().to_string()));
    places.iter_mut().for_each(|place| *place = session.shown_path(place.as_ref()).display().to_string());
    for listed in session.store.articles().await? {
        if mentions.occur_in(&session.store.article(listed.id).await?.text) {
            places.push(listed.title);
        }
    }
    let replies = saved_replies::list(session, ()).await?;
    places.extend(replies.into_iter().filter(|reply| mentions.occur_in(&reply.text)).map(|reply| reply.title));
    for ticket in tickets.iter().filter(|ticket| !ticket.erased) {
        places.extend(ticket.attachments.iter().map(|name| format!("#{} {name}", ticket.number)));
    }
    Ok(places)
}
