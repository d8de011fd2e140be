//! A server's secrets. They come and go encrypted, and the store never has the key.

use crate::query::Sql;
use crate::{Database, Result};

impl Database {
    pub async fn sealed_secret(&self, account: String) -> Result<Option<Vec<u8>>> {
        self.read(|db| db.find_value("SELECT sealed FROM sealed_secrets WHERE account = ?1", [account])).await
    }

    pub async fn sealed_accounts(&self, beginning: String) -> Result<Vec<String>> {
        self.read(|db| db.values("SELECT account FROM sealed_secrets WHERE instr(account, ?1) = 1", [beginning])).await
    }

    /// `None` removes it.
    pub async fn set_sealed_secret(&self, account: String, sealed: Option<Vec<u8>>) -> Result<()> {
        self.write(|tx| match sealed {
            Some(sealed) => tx.run("INSERT OR REPLACE INTO sealed_secrets VALUES (?1, ?2)", (account, sealed)),
            None => tx.run("DELETE FROM sealed_secrets WHERE account = ?1", [account]),
        })
        .await
    }
}
