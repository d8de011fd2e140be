//! The two ways to a [`Store`]: by name while sign-in is off, and by password once it is on.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::workspaces::{FIRST_WORKSPACE, insert_workspace};
use crate::audit::{Action, record};
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::sign_in::Guesses;
use crate::scope::load_scope;
use crate::{Database, Error, Language, Result, Store, new_id};

const FIRST_USER: &str = "Me";
/// Checked for a name without a password, so that the answer takes as long as for one with.
const NOBODYS_HASH: &str =
    "$argon2id$v=19$m=19456,t=2,p=1$AAAAAAAAAAAAAAAAAAAAAA$AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";

/// Whether the password that was given has this hash.
pub type PasswordCheck = Box<dyn FnOnce(&str) -> bool + Send>;

/// What is known before anyone has entered.
#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct SignInOptions {
    pub sign_in: bool,
    pub users: Vec<String>,
}

struct Account {
    id: String,
    password_hash: Option<String>,
    guesses: Guesses,
}

impl FromRow for Account {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            password_hash: row.get("password_hash")?,
            guesses: Guesses { failed: row.get("failed_sign_ins")?, next_allowed_at: row.get("next_sign_in_at")? },
        })
    }
}

impl Database {
    pub async fn sign_in_options(&self) -> Result<SignInOptions> {
        self.read(|db| {
            let sql = "SELECT name FROM users WHERE id IN (SELECT user_id FROM members) ORDER BY id";
            Ok(SignInOptions { sign_in: sign_in_is_on(db)?, users: db.values(sql, [])? })
        })
        .await
    }

    /// Enters as the named user, or the first, in the named workspace, or their first. A new name makes a profile with
    /// the admin role, or a workspace in `language`.
    pub async fn enter(&self, user: Option<String>, workspace: Option<String>, language: Language) -> Result<Store> {
        let entered = self.write(move |tx| {
            if sign_in_is_on(tx)? {
                return Err(Error::SignInNeeded);
            }
            let user_id = match user_named(tx, user.as_deref())? {
                Some(id) => id,
                None => insert_user(tx, user.as_deref().unwrap_or(FIRST_USER))?,
            };
            let sql = "SELECT id FROM workspaces WHERE ?1 IS NULL OR name = ?1 COLLATE NOCASE
                ORDER BY id NOT IN (SELECT workspace_id FROM members WHERE user_id = ?2), id LIMIT 1";
            let known: Option<String> = tx.find_value(sql, params![workspace, user_id])?;
            let is_first_entry = user_named(tx, None)?.is_none();
            let workspace_id = match known.clone() {
                Some(id) => id,
                None => insert_workspace(tx, workspace.as_deref().unwrap_or(FIRST_WORKSPACE), language)?,
            };
            let sql = "INSERT INTO members VALUES (?1, ?2, 'admin') ON CONFLICT DO NOTHING";
            let joined = tx.run_counted(sql, [&workspace_id, &user_id])? > 0;
            let scope = load_scope(tx, &workspace_id, &user_id)?;
            if known.is_none() && !is_first_entry {
                record(tx, &scope, Action::Created, "workspace", json!({"name": scope.workspace_name}))?;
            } else if known.is_some() && joined {
                let details = json!({"change": "added", "name": scope.user_name, "role": scope.role, "id": user_id});
                record(tx, &scope, Action::UserChanged, "user", details)?;
            }
            Ok(scope)
        });
        Ok(Store::new(self.clone(), entered.await?))
    }

    pub async fn sign_in(
        &self,
        user: Option<String>,
        workspace: Option<String>,
        check: PasswordCheck,
    ) -> Result<Store> {
        let user_id = self.check_password(user, check).await?;
        self.admit(user_id, workspace).await
    }

    /// The id of the account that this name and password open. An unknown name is answered as a wrong password is.
    pub async fn check_password(&self, user: Option<String>, check: PasswordCheck) -> Result<String> {
        let name = user.clone().unwrap_or_default();
        let account = self.write(move |tx| count_guess(tx, user.as_deref())).await?;
        if account.is_none() {
            self.guesses_at_nobody().count(&name, now_ms())?;
        }
        let hash = account.as_ref().and_then(|account| account.password_hash.clone());
        let checked =
            tokio::task::spawn_blocking(move || check(hash.as_deref().unwrap_or(NOBODYS_HASH)) && hash.is_some());
        let passed = checked.await.unwrap_or(false);
        let Account { id, .. } = account.ok_or(Error::WrongPassword)?;
        let noted = self.write(move |tx| {
            if passed {
                tx.run("UPDATE users SET failed_sign_ins = 0, next_sign_in_at = 0 WHERE id = ?1", [&id])?;
            } else if let Ok(workspace_id) = own_workspace(tx, &id, None) {
                record(tx, &load_scope(tx, &workspace_id, &id)?, Action::SignInFailed, "user", json!({}))?;
            }
            Ok(passed.then_some(id))
        });
        noted.await?.ok_or(Error::WrongPassword)
    }

    /// Lets in a user who has shown who they are.
    pub(super) async fn admit(&self, user_id: String, workspace: Option<String>) -> Result<Store> {
        let entered = self.write(move |tx| {
            let scope = load_scope(tx, &own_workspace(tx, &user_id, workspace.as_deref())?, &user_id)?;
            record(tx, &scope, Action::SignedIn, "user", json!({}))?;
            Ok(scope)
        });
        Ok(Store::new(self.clone(), entered.await?))
    }

    /// `None` if there is no account of that name.
    pub async fn has_password(&self, name: String) -> Result<Option<bool>> {
        let sql = "SELECT password_hash IS NOT NULL FROM users WHERE name = ?1 COLLATE NOCASE";
        self.read(move |db| db.find_value(sql, [name])).await
    }
}

impl Store {
    /// The same user in another workspace that they belong to.
    pub async fn in_workspace(&self, name: String) -> Result<Self> {
        let entered = self.read(move |db, scope| {
            let workspace_id = own_workspace(db, &scope.user_id, Some(&name))?;
            load_scope(db, &workspace_id, &scope.user_id)
        });
        Ok(Self::new(self.database().clone(), entered.await?))
    }
}

fn count_guess(tx: &Connection, name: Option<&str>) -> Result<Option<Account>> {
    let Some(id) = user_named(tx, name)? else { return Ok(None) };
    let sql = "SELECT id, password_hash, failed_sign_ins, next_sign_in_at FROM users WHERE id = ?1";
    let account: Account = tx.one(sql, [&id])?;
    let guesses = account.guesses.with_one_more(now_ms())?;
    let sql = "UPDATE users SET failed_sign_ins = ?2, next_sign_in_at = ?3 WHERE id = ?1";
    tx.run(sql, params![id, guesses.failed, guesses.next_allowed_at])?;
    Ok(Some(account))
}

pub(super) fn sign_in_is_on(db: &Connection) -> Result<bool> {
    db.value(
        "SELECT EXISTS (SELECT 1 FROM users WHERE password_hash IS NOT NULL UNION ALL SELECT 1 FROM identities)",
        [],
    )
}

pub(super) fn user_named(db: &Connection, name: Option<&str>) -> Result<Option<String>> {
    let sql = "SELECT id FROM users
        WHERE name = ?1 COLLATE NOCASE OR ?1 IS NULL AND id IN (SELECT user_id FROM members) ORDER BY id LIMIT 1";
    db.find_value(sql, [name])
}

/// By its name or its id, or else the first.
pub(super) fn own_workspace(db: &Connection, user_id: &str, name: Option<&str>) -> Result<String> {
    let sql = "SELECT id FROM workspaces JOIN members ON workspace_id = id
        WHERE user_id = ?1 AND (?2 IS NULL OR id = ?2 OR name = ?2 COLLATE NOCASE) ORDER BY id LIMIT 1";
    db.find_value(sql, params![user_id, name]).found("workspace")
}

pub(super) fn insert_user(tx: &Connection, name: &str) -> Result<String> {
    let id = new_id();
    tx.run("INSERT INTO users (id, name, created_at) VALUES (?1, ?2, ?3)", params![id, name, now_ms()])?;
    Ok(id)
}
