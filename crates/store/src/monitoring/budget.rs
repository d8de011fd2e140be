//! The month's spending. A request reserves its likely cost first, so that many at once cannot pass the budget together.

use baton_engine::model::Usage;

use crate::query::{Connection, params};
use crate::{Result, Scope, Store, new_id};

/// Sums of prices are not exact.
const ROUNDING: f64 = 1e-9;
const RELEASE: &str = "DELETE FROM reservations WHERE id = ?1";

pub enum Room {
    /// Without a budget or a price there is nothing to reserve.
    Granted(Option<Reservation>),
    UsedUp,
}

enum Attempt {
    Reserved,
    Later,
    UsedUp,
}

/// It is given back when it is dropped.
pub struct Reservation {
    store: Store,
    /// Absent once it is settled.
    id: Option<String>,
}

impl Store {
    pub async fn spent_this_month(&self) -> Result<f64> {
        self.read(spent).await
    }

    /// Reserves the cost of the model's dearest recent request. Its first takes all that is left, and so goes alone.
    /// `None` while the requests under way hold what is left, since they may not use it all.
    pub async fn reserve(
        &self,
        budget: f64,
        model: String,
        cost_of: impl Fn(&Usage) -> f64 + Send + 'static,
    ) -> Result<Option<Room>> {
        let id = new_id();
        // Made first, so that a caller who gives up during the write leaves nothing reserved.
        let mut reservation = Reservation { store: self.clone(), id: Some(id.clone()) };
        let database = self.database().clone();
        let outcome = self.write(&[], move |tx, scope| {
            let processes: Vec<String> = tx.values("SELECT DISTINCT process FROM reservations", [])?;
            for dead in processes.iter().filter(|process| !database.is_alive(process)) {
                tx.run("DELETE FROM reservations WHERE process = ?1", [dead])?;
            }
            let sql = "SELECT coalesce(sum(amount), 0.0) FROM reservations WHERE workspace_id = ?1";
            let held: f64 = tx.value(sql, [&scope.workspace_id])?;
            let left = budget - spent(tx, scope)?;
            let amount = usual_size(tx, scope, &model)?.map_or(left, |usage| cost_of(&usage));
            if left < ROUNDING || amount + held > left + ROUNDING {
                return Ok(if held > 0.0 && left >= ROUNDING { Attempt::Later } else { Attempt::UsedUp });
            }
            let values = params![id, scope.workspace_id, database.lease_name()?, amount];
            tx.run("INSERT INTO reservations VALUES (?1, ?2, ?3, ?4)", values)?;
            Ok(Attempt::Reserved)
        });
        let refusal = match outcome.await? {
            Attempt::Reserved => return Ok(Some(Room::Granted(Some(reservation)))),
            Attempt::Later => None,
            Attempt::UsedUp => Some(Room::UsedUp),
        };
        reservation.id = None;
        Ok(refusal)
    }

    /// Counts what a request cost, in place of what was reserved for it.
    pub async fn spend(&self, model: String, usage: Usage, mut reservation: Option<Reservation>) -> Result<()> {
        let reserved = reservation.as_ref().and_then(|reservation| reservation.id.clone());
        self.write(&[], move |tx, scope| {
            let sql = "INSERT INTO spending VALUES (?1, ?2, ?3)
                       ON CONFLICT (workspace_id, month) DO UPDATE SET cost = spending.cost + ?3";
            tx.run(sql, params![scope.workspace_id, this_month(scope), usage.cost.unwrap_or_default()])?;
            // One unusually large request fades, a twentieth with each later one.
            let before = usual_size(tx, scope, &model)?.unwrap_or_default();
            let input = usage.input_tokens.max(before.input_tokens * 19 / 20).cast_signed();
            let output = usage.output_tokens.max(before.output_tokens * 19 / 20).cast_signed();
            let sql = "INSERT INTO request_sizes VALUES (?1, ?2, ?3, ?4)
                       ON CONFLICT (workspace_id, model) DO UPDATE SET input_tokens = ?3, output_tokens = ?4";
            tx.run(sql, params![scope.workspace_id, model, input, output])?;
            tx.run(RELEASE, [reserved])
        })
        .await?;
        if let Some(settled) = &mut reservation {
            settled.id = None;
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        if let Some((id, runtime)) = self.id.take().zip(tokio::runtime::Handle::try_current().ok()) {
            let store = self.store.clone();
            runtime.spawn(async move { store.write(&[], move |tx, _| tx.run(RELEASE, [id])).await });
        }
    }
}

fn spent(db: &Connection, scope: &Scope) -> Result<f64> {
    let sql = "SELECT coalesce(sum(cost), 0.0) FROM spending WHERE workspace_id = ?1 AND month = ?2";
    db.value(sql, [&scope.workspace_id, &this_month(scope)])
}

fn this_month(scope: &Scope) -> String {
    scope.now().strftime("%Y-%m").to_string()
}

fn usual_size(db: &Connection, scope: &Scope, model: &str) -> Result<Option<Usage>> {
    let sql = "SELECT 0 AS requests, input_tokens, output_tokens, 0 AS cached_tokens, NULL AS cost
        FROM request_sizes WHERE workspace_id = ?1 AND model = ?2";
    db.find(sql, [&scope.workspace_id, model])
}
