//! Between the five kinds of value that the store knows and PostgreSQL's types.

use std::error::Error;

use bytes::BytesMut;
use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use tokio_postgres::Row;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::Result;
use crate::query::{Kind, Param};

type Converted<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

pub(super) fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Flag => Type::BOOL,
        Kind::Integer => Type::INT8,
        Kind::Real => Type::FLOAT8,
        Kind::Text => Type::TEXT,
        Kind::Bytes => Type::BYTEA,
        Kind::OfColumn => Type::UNKNOWN,
    }
}

#[derive(Debug)]
pub(super) struct Sent(pub Value);

impl Sent {
    pub fn of(param: &dyn Param) -> Result<Self> {
        Ok(Self(match param.to_sql()? {
            ToSqlOutput::Owned(value) => value,
            ToSqlOutput::Borrowed(value) => Value::try_from(value).map_err(rusqlite::Error::from)?,
            other => return Err(crate::Error::Other(format!("{other:?} is no value"))),
        }))
    }
}

impl ToSql for Sent {
    fn to_sql(&self, to: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match &self.0 {
            Value::Null => Ok(IsNull::Yes),
            Value::Integer(flag) if *to == Type::BOOL => (*flag != 0).to_sql(to, out),
            Value::Integer(number) if *to == Type::INT4 => i32::try_from(*number)?.to_sql(to, out),
            Value::Integer(number) => number.to_sql(to, out),
            Value::Real(number) => number.to_sql(to, out),
            // PostgreSQL's text cannot hold a NUL.
            Value::Text(text) if text.contains('\0') => text.replace('\0', "\u{fffd}").to_sql(to, out),
            Value::Text(text) => text.to_sql(to, out),
            Value::Blob(bytes) => bytes.to_sql(to, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

struct Received<'a>(ValueRef<'a>);

impl<'a> FromSql<'a> for Received<'a> {
    fn from_sql(of: &Type, raw: &'a [u8]) -> Converted<Self> {
        Ok(Self(match *of {
            Type::BOOL => ValueRef::Integer(bool::from_sql(of, raw)?.into()),
            Type::INT4 => ValueRef::Integer(i32::from_sql(of, raw)?.into()),
            Type::INT8 => ValueRef::Integer(i64::from_sql(of, raw)?),
            Type::FLOAT8 => ValueRef::Real(f64::from_sql(of, raw)?),
            Type::TEXT | Type::NAME | Type::VARCHAR => ValueRef::Text(raw),
            Type::BYTEA => ValueRef::Blob(raw),
            _ => return Err(format!("a column is of the type {of}").into()),
        }))
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self(ValueRef::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

pub(crate) fn cell(row: &Row, position: usize) -> Result<ValueRef<'_>> {
    Ok(row.try_get::<_, Received>(position)?.0)
}
