//! Filling a table with `COPY`.

use std::ops::ControlFlow;
use std::pin::pin;

use rusqlite::types::Value;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::Type;

use super::Session;
use super::values::Sent;
use crate::Result;
use crate::query::Connection;

impl Session {
    /// Takes the rows that `select` gives in `source`, whose columns have these names here.
    pub fn load(&self, table: &str, columns: &[String], source: &Connection, select: &str) -> Result<()> {
        let names = columns.join(", ");
        let sink = self.wait(async {
            let described = self.client.prepare(&format!("SELECT {names} FROM {table}")).await?;
            let types: Vec<Type> = described.columns().iter().map(|column| column.type_().clone()).collect();
            let sink = self.client.copy_in(&format!("COPY {table} ({names}) FROM STDIN (FORMAT binary)")).await?;
            Ok(BinaryCopyInWriter::new(sink, &types))
        })?;
        let mut sink = pin!(sink);
        source.visit(select, [], &mut |row| {
            let cells = columns.iter().map(|name| row.get::<Value>(name).map(Sent)).collect::<Result<Vec<_>>>()?;
            self.wait(async { Ok(sink.as_mut().write_raw(cells).await?) }).map(ControlFlow::Continue)
        })?;
        self.wait(async { Ok(sink.finish().await.map(drop)?) })
    }
}
