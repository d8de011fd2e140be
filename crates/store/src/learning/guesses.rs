//! The members of accepted groups, which teach a new category until confirmed tickets do. Their file has no name.

use super::NewExample;
use crate::query::params;
use crate::upkeep::{example_key, is_forgotten};
use crate::{Result, Store};

impl Store {
    /// With `of_tickets`, each id is a ticket's, whose text is taken as it is now. A person's label is never replaced.
    pub async fn add_guesses(&self, guesses: Vec<NewExample>, of_tickets: bool) -> Result<usize> {
        self.write(&["learning"], move |tx, scope| {
            let mut added = 0;
            for NewExample { id, sender_address, category, subject, body, .. } in &guesses {
                let workspace = &scope.workspace_id;
                tx.run("DELETE FROM examples WHERE workspace_id = ?1 AND id = ?2 AND guessed", [workspace, id])?;
                if of_tickets {
                    let sql = "INSERT INTO examples
                        (workspace_id, id, ticket_id, file, guessed, category, subject, body, vector)
                        SELECT t.workspace_id, id, id, '', TRUE, ?3, subject, body, vector
                        FROM tickets t LEFT JOIN ticket_vectors USING (number)
                        WHERE id = ?2 AND +t.workspace_id = ?1 AND aside IS NULL AND confirmed_at IS NULL
                       ON CONFLICT DO NOTHING";
                    added += tx.run_counted(sql, [workspace, id, category])?;
                } else if !is_forgotten(tx, scope, example_key(id))? {
                    let sql = "INSERT INTO examples
                        (workspace_id, id, file, guessed, category, sender_address, subject, body)
                        VALUES (?1, ?2, '', TRUE, ?3, ?4, ?5, ?6)
                       ON CONFLICT DO NOTHING";
                    added += tx.run_counted(sql, params![workspace, id, category, sender_address, subject, body])?;
                }
            }
            Ok(added)
        })
        .await
    }
}
