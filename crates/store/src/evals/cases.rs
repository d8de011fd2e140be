//! A dataset's cases. A case never changes: an edit retires it, so that past evals still show what they ran.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{TOPICS, own_dataset};
use crate::column::{Json, Word};
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::tickets::Hash;
use crate::{Error, Result, Store, new_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Train,
    Validation,
    Test,
}

pub struct NewCase {
    pub text_key: Hash,
    pub family: Hash,
    /// Used unless a case of its family is in another.
    pub split: Split,
    pub ticket_id: Option<String>,
    pub chat_id: Option<String>,
    pub body: Value,
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct StoredCase<Body> {
    pub id: String,
    pub split: Split,
    pub ticket_id: Option<String>,
    pub body: Body,
}

impl<Body: DeserializeOwned> FromRow for StoredCase<Body> {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            split: row.word("split")?,
            ticket_id: row.get("ticket_id")?,
            body: row.json("body")?,
        })
    }
}

#[derive(Default)]
pub struct CasesPut {
    pub added: usize,
    pub updated: usize,
}

/// What a case was made from, and is erased with.
struct CaseOrigin {
    ticket_id: Option<String>,
    chat_id: Option<String>,
}

impl FromRow for CaseOrigin {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_id: row.get("ticket_id")?, chat_id: row.get("chat_id")? })
    }
}

impl Store {
    /// With `eval_id`, the cases that that eval ran; otherwise the dataset's present ones.
    pub async fn cases<Body: DeserializeOwned + Send + 'static>(
        &self,
        dataset_id: &str,
        eval_id: Option<&str>,
    ) -> Result<Vec<StoredCase<Body>>> {
        let dataset_id = dataset_id.to_owned();
        let eval_id = eval_id.map(str::to_owned);
        self.read(move |db, scope| {
            let sql = "SELECT id, split, ticket_id, body FROM cases WHERE dataset_id = ?1
                AND iif(?2 IS NULL, NOT retired, id IN (SELECT case_id FROM trials WHERE eval_id = ?2)) ORDER BY rowid";
            own_dataset(db, scope, &dataset_id)?;
            db.all(sql, params![dataset_id, eval_id])
        })
        .await
    }

    /// How many were added. The others are duplicates.
    pub async fn add_cases(&self, dataset_id: String, cases: Vec<NewCase>) -> Result<usize> {
        self.write(TOPICS, move |tx, scope| {
            own_dataset(tx, scope, &dataset_id)?;
            cases.iter().map(|case| insert(tx, &dataset_id, case)).sum()
        })
        .await
    }

    /// Like [`Self::add_cases`], but where a case of that text is there, `merge` is given its body and the new one's,
    /// and may give a body to replace it with.
    pub async fn put_cases(
        &self,
        dataset_id: String,
        cases: Vec<NewCase>,
        merge: fn(Value, Value) -> Option<Value>,
    ) -> Result<CasesPut> {
        self.write(TOPICS, move |tx, scope| {
            own_dataset(tx, scope, &dataset_id)?;
            let mut put = CasesPut::default();
            let sql =
                "SELECT id, split, ticket_id, body FROM cases WHERE dataset_id = ?1 AND text_key = ?2 AND NOT retired";
            for case in cases {
                let Some(present) = tx.find::<StoredCase<Value>>(sql, params![dataset_id, case.text_key])? else {
                    put.added += insert(tx, &dataset_id, &case)?;
                    continue;
                };
                if let Some(body) = merge(present.body, case.body.clone()) {
                    replace(tx, &dataset_id, &present.id, Some(NewCase { body, ..case }))?;
                    put.updated += 1;
                }
            }
            Ok(put)
        })
        .await
    }

    /// With no replacement, it is removed.
    pub async fn replace_case(&self, dataset_id: String, id: String, replacement: Option<NewCase>) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            own_dataset(tx, scope, &dataset_id)?;
            replace(tx, &dataset_id, &id, replacement)
        })
        .await
    }
}

fn replace(tx: &Connection, dataset_id: &str, id: &str, replacement: Option<NewCase>) -> Result<()> {
    let sql = "UPDATE cases SET retired = TRUE WHERE id = ?1 AND dataset_id = ?2 AND NOT retired
        RETURNING ticket_id, chat_id";
    let CaseOrigin { ticket_id, chat_id } = tx.find(sql, [id, dataset_id]).found("case")?;
    if let Some(case) = replacement {
        let case = NewCase { ticket_id: ticket_id.or(case.ticket_id), chat_id: chat_id.or(case.chat_id), ..case };
        if insert(tx, dataset_id, &case)? == 0 {
            return Err(Error::Taken("case"));
        }
    }
    tx.run("DELETE FROM cases WHERE id = ?1 AND id NOT IN (SELECT case_id FROM trials WHERE case_id = ?1)", [id])
}

fn insert(tx: &Connection, dataset_id: &str, case: &NewCase) -> Result<usize> {
    let sql = "SELECT split FROM cases WHERE dataset_id = ?1 AND family = ?2";
    let of_family: Option<Word<Split>> = tx.find_value(sql, params![dataset_id, case.family])?;
    let sql = "INSERT INTO cases (id, dataset_id, text_key, family, split, ticket_id, chat_id, body)
        VALUES (:id, :dataset, :text_key, :family, :split, :ticket, :chat, :body)
                       ON CONFLICT DO NOTHING";
    let values = named_params! {
        ":id": new_id(),
        ":dataset": dataset_id,
        ":text_key": case.text_key,
        ":family": case.family,
        ":split": of_family.unwrap_or(Word(case.split)),
        ":ticket": case.ticket_id,
        ":chat": case.chat_id,
        ":body": Json(&case.body),
    };
    tx.run_counted(sql, values)
}
