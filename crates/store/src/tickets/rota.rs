//! Handing a queue's tickets to people in turn.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::counts::open_tickets_of;
use super::filter::CELLS_TICKETS;
use super::handling::PRIORITIES;
use super::history::change_handling;
use super::{Handling, own_ticket};
use crate::accounts::members;
use crate::query::{Connection, params};
use crate::rules::colleagues::turns;
use crate::{Result, Scope, Store, new_id, settings};

/// By queue, who got the last ticket.
const LAST_TURNS: &str = "last_turns";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Rota {
    pub queue: String,
    pub user_ids: Vec<String>,
    /// Nobody is given more while they have this many open tickets.
    pub most_open: u32,
}

impl Store {
    /// Assigns the most urgent tickets of its queue that have never been anyone's.
    pub async fn assign_in_turn(&self, rota: Rota) -> Result<()> {
        let looked_at = rota.clone();
        if self.read(move |db, scope| deal(db, scope, &looked_at)).await?.is_empty() {
            return Ok(());
        }
        self.write(&["tickets"], move |tx, scope| {
            let mut last_turns: BTreeMap<String, String> = settings::load(tx, scope, LAST_TURNS)?;
            for (ticket_id, user_id) in deal(tx, scope, &rota)? {
                let ticket = own_ticket(tx, scope, &ticket_id)?;
                let handling = Handling { assignee_id: Some(user_id.clone()), ..ticket.handling.clone() };
                change_handling(tx, scope, &ticket, &handling, &new_id())?;
                last_turns.insert(rota.queue.clone(), user_id);
            }
            settings::save(tx, scope, LAST_TURNS, &last_turns)
        })
        .await
    }
}

/// Pairs of a ticket's id and a user's.
fn deal(db: &Connection, scope: &Scope, rota: &Rota) -> Result<Vec<(String, String)>> {
    let mut room = Vec::new();
    for member in members(db, scope)?.into_iter().filter(|member| rota.user_ids.contains(&member.id)) {
        let open = open_tickets_of(db, scope, &member.id)?;
        room.push((member.id, rota.most_open.saturating_sub(open)));
    }
    let last_turns: BTreeMap<String, String> = settings::load(db, scope, LAST_TURNS)?;
    let turns = turns(room, last_turns.get(&rota.queue).map_or("", String::as_str));
    let sql = format!(
        "SELECT t.id FROM {CELLS_TICKETS}
        WHERE c.workspace_id = ?1 AND c.priority = ?2 AND c.tray = 'queue:' || ?3 AND c.assignee_id = ''
        AND NOT EXISTS (SELECT 1 FROM ticket_history WHERE ticket_id = t.id AND entry -> '$.after.assignee_id' IS NOT NULL)
        ORDER BY t.created_at, t.number LIMIT ?4"
    );
    let mut waiting: Vec<String> = Vec::new();
    for priority in PRIORITIES {
        let wanted = (turns.len() - waiting.len()) as u32;
        waiting.extend(db.values(&sql, params![scope.workspace_id, priority as u8, rota.queue, wanted])?);
    }
    Ok(waiting.into_iter().zip(turns).collect())
}
