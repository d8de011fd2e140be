//! Links that let someone in once. Each is worth no more than its maker's rights at the moment of its use.

use baton_engine::now_ms;
use baton_engine::team::Role;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::TOPICS;
use super::identities::{self, Identity};
use super::members::{end_ways_in, join, load_roster, store_password};
use super::passes::pass_id;
use super::sign_in::{insert_user, user_named};
use crate::audit::{Action, record};
use crate::column::Json;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::scope::{any_scope, load_scope, touch};
use crate::tickets::Hash;
use crate::{Database, Error, Result, Scope, Store, new_id};

const MINUTE_MS: i64 = 60 * 1000;
const WEEK_MS: i64 = 7 * 24 * 60 * MINUTE_MS;
const SELECT: &str = "SELECT l.*, w.name AS workspace_name, (SELECT name FROM users
        WHERE id = iif(pass_id IS NULL, purpose ->> 'user_id', maker_id)) AS user_name
    FROM links l JOIN workspaces w ON w.id = workspace_id WHERE expires_at > ?1";

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "for", rename_all = "snake_case")]
pub enum LinkPurpose {
    /// Someone joins the workspace. `name` is only suggested to them.
    Invitation { name: String, role: Role },
    /// A member chooses a new password.
    Password { user_id: String },
    /// Its maker signs in on another device.
    Device,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Link {
    pub id: String,
    pub purpose: LinkPurpose,
    pub workspace_name: String,
    /// Of the account that it opens, unless it is an invitation.
    pub user_name: Option<String>,
    pub expires_at: i64,
    #[serde(skip)]
    workspace_id: String,
    #[serde(skip)]
    maker_id: String,
}

impl FromRow for Link {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            purpose: row.json("purpose")?,
            workspace_name: row.get("workspace_name")?,
            user_name: row.get("user_name")?,
            expires_at: row.get("expires_at")?,
            workspace_id: row.get("workspace_id")?,
            maker_id: row.get("maker_id")?,
        })
    }
}

impl Link {
    fn still_holds(&self, db: &Connection) -> bool {
        any_scope(db, &self.workspace_id, &self.maker_id).and_then(|maker| allow(db, &maker, &self.purpose)).is_ok()
    }
}

/// What the holder of a link brings along.
pub enum Proof {
    Nothing,
    NewPassword {
        name: String,
        hash: String,
    },
    /// An account whose password they have given.
    Account {
        id: String,
    },
    SingleSignOn {
        name: String,
        identity: Identity,
    },
}

fn allow(db: &Connection, maker: &Scope, purpose: &LinkPurpose) -> Result<()> {
    match purpose {
        LinkPurpose::Device => Ok(()),
        _ if maker.role < Role::Admin => Err(Error::NotAdminEverywhere),
        LinkPurpose::Invitation { .. } => Ok(()),
        LinkPurpose::Password { user_id } => {
            load_scope(db, &maker.workspace_id, user_id)?;
            load_roster(db)?.allow_password(maker, user_id).map(drop)
        }
    }
}

impl Store {
    /// It takes the place of an earlier one for the same purpose.
    pub async fn add_link(&self, purpose: LinkPurpose, hash: Hash) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            allow(tx, scope, &purpose)?;
            let (life, pass) = match purpose {
                LinkPurpose::Device => (10 * MINUTE_MS, pass_id(scope)),
                _ => (WEEK_MS, None),
            };
            let sql = "DELETE FROM links WHERE expires_at < ?1 OR workspace_id = ?2 AND purpose = ?3 AND pass_id IS NOT DISTINCT FROM ?4";
            tx.run(sql, params![now_ms(), scope.workspace_id, Json(&purpose), pass])?;
            let values =
                params![new_id(), hash, scope.workspace_id, Json(&purpose), scope.user_id, pass, now_ms() + life];
            tx.run("INSERT INTO links VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)", values)?;
            audit(tx, scope, Action::Created, &usable(tx, hash)?)
        })
        .await
    }

    /// The invitations and password links that can still be used.
    pub async fn links(&self) -> Result<Vec<Link>> {
        self.read(open_links).await
    }

    pub async fn withdraw_link(&self, id: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let link = Ok(open_links(tx, scope)?.into_iter().find(|link| link.id == id)).found("link")?;
            tx.run("DELETE FROM links WHERE id = ?1", [id])?;
            audit(tx, scope, Action::Deleted, &link)
        })
        .await
    }
}

impl Database {
    pub async fn link(&self, hash: Hash) -> Result<Link> {
        self.read(move |db| usable(db, hash)).await
    }

    /// Uses a link up, and lets its holder in.
    pub async fn redeem(&self, hash: Hash, proof: Proof) -> Result<Store> {
        let entered = self.write(move |tx| {
            let link = usable(tx, hash)?;
            tx.run("DELETE FROM links WHERE id = ?1", [&link.id])?;
            let maker = any_scope(tx, &link.workspace_id, &link.maker_id)?;
            let user_id = match link.purpose {
                LinkPurpose::Device => link.maker_id,
                LinkPurpose::Password { user_id } => {
                    end_ways_in(tx, &user_id)?;
                    user_id
                }
                LinkPurpose::Invitation { role, .. } => {
                    let user_id = account_for(tx, &proof)?;
                    if load_scope(tx, &link.workspace_id, &user_id).is_ok() {
                        return Err(Error::Taken("member"));
                    }
                    join(tx, &maker, &user_id, role)?;
                    user_id
                }
            };
            let scope = load_scope(tx, &link.workspace_id, &user_id)?;
            match proof {
                Proof::NewPassword { hash, .. } => store_password(tx, &scope, &user_id, &hash)?,
                Proof::SingleSignOn { identity, .. } => identities::connect(tx, &scope, &identity)?,
                Proof::Nothing | Proof::Account { .. } => {}
            }
            record(tx, &scope, Action::SignedIn, "user", json!({}))?;
            TOPICS.iter().try_for_each(|topic| touch(tx, &scope.workspace_id, topic))?;
            Ok(scope)
        });
        Ok(Store::new(self.clone(), entered.await?))
    }
}

fn account_for(tx: &Connection, proof: &Proof) -> Result<String> {
    let is_free = |name: &str| user_named(tx, Some(name)).map(|known| known.is_none());
    match proof {
        Proof::Account { id } => Ok(id.clone()),
        Proof::NewPassword { name, .. } if is_free(name)? => insert_user(tx, name),
        Proof::SingleSignOn { name, identity } => {
            if let Some(known) = identities::owner_of(tx, identity)? {
                return Ok(known);
            }
            let mut free = name.clone();
            let mut number = 1;
            while !is_free(&free)? {
                number += 1;
                free = format!("{name} {number}");
            }
            insert_user(tx, &free)
        }
        Proof::NewPassword { .. } | Proof::Nothing => Err(Error::Taken("user")),
    }
}

fn usable(db: &Connection, hash: Hash) -> Result<Link> {
    let link: Option<Link> = db.find(&format!("{SELECT} AND hash = ?2"), (now_ms(), hash))?;
    Ok(link.filter(|link| link.still_holds(db))).found("link")
}

fn open_links(db: &Connection, scope: &Scope) -> Result<Vec<Link>> {
    let sql = format!("{SELECT} AND workspace_id = ?2 AND purpose ->> 'for' != 'device' ORDER BY l.id");
    let mut links: Vec<Link> = db.all(&sql, (now_ms(), &scope.workspace_id))?;
    links.retain(|link| link.still_holds(db));
    Ok(links)
}

fn audit(tx: &Connection, scope: &Scope, action: Action, link: &Link) -> Result<()> {
    let (subject, details) = match &link.purpose {
        LinkPurpose::Invitation { name, role } => ("invitation", json!({"name": name, "role": role})),
        LinkPurpose::Password { .. } => ("password_link", json!({"name": link.user_name})),
        LinkPurpose::Device => ("device_link", json!({"name": link.user_name})),
    };
    record(tx, scope, action, subject, details)
}
