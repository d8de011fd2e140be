//! A server's secrets. They come and go encrypted, and the store never has the key.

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
            Some(sealed) => {
                let sql = "INSERT INTO sealed_secrets VALUES (?1, ?2) ON CONFLICT (account) DO UPDATE SET sealed = ?2";
                tx.run(sql, (account, sealed))
            }
            None => tx.run("DELETE FROM sealed_secrets WHERE account = ?1", [account]),
        })
        .await
    }
}
