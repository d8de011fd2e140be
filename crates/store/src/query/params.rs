//! A statement's parameters. Each knows its type even when it is NULL, which PostgreSQL has to be told.

use rusqlite::types::{ToSql, ToSqlOutput, Value};
use serde::Serialize;

use crate::column::{Json, Word};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Flag,
    Integer,
    Real,
    Text,
    Bytes,
    /// That of the column which it goes to.
    OfColumn,
}

pub(crate) trait Param: ToSql {
    fn kind(&self) -> Kind;
}

pub(crate) trait Typed: ToSql {
    const KIND: Kind;
}

impl<T: Typed> Param for T {
    fn kind(&self) -> Kind {
        T::KIND
    }
}

macro_rules! typed {
    ($($kind:ident: $($rust:ty),+;)+) => {
        $($(impl Typed for $rust {
            const KIND: Kind = Kind::$kind;
        })+)+
    };
}

typed! {
    Flag: bool;
    Integer: u8, u32, i64;
    Real: f64;
    Text: str, String;
    Bytes: [u8], [u8; 16], Vec<u8>;
    OfColumn: Value;
}

impl<T: Typed + ?Sized> Typed for &T {
    const KIND: Kind = T::KIND;
}

impl<T: Typed> Typed for Option<T> {
    const KIND: Kind = T::KIND;
}

impl<T: Serialize> Typed for Json<T> {
    const KIND: Kind = Kind::Text;
}

impl<T: Serialize> Typed for Word<T> {
    const KIND: Kind = Kind::Text;
}

/// One of the parameters of a statement that is put together as it goes.
pub(crate) struct Boxed(pub Box<dyn Param>);

impl ToSql for Boxed {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl Param for Boxed {
    fn kind(&self) -> Kind {
        self.0.kind()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    /// For `?1`, `?2` and so on.
    Numbered(&'a [&'a dyn Param]),
    Named(&'a [(&'a str, &'a dyn Param)]),
}

pub(crate) trait Params {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T;
}

impl Params for &[&dyn Param] {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
        to(Values::Numbered(self))
    }
}

impl Params for &[(&str, &dyn Param)] {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
        to(Values::Named(self))
    }
}

impl<P: Param> Params for Vec<P> {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
        to(Values::Numbered(&Vec::from_iter(self.iter().map(|value| value as &dyn Param))))
    }
}

/// An impl for every length would leave the type of `[]` open.
impl Params for [bool; 0] {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
        to(Values::Numbered(&[]))
    }
}

macro_rules! arrays {
    ($($length:literal),+) => {
        $(impl<P: Param> Params for [P; $length] {
            fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
                to(Values::Numbered(&self.each_ref().map(|value| value as &dyn Param)))
            }
        })+
    };
}

arrays!(1, 2, 3, 4);

impl<A: Param, B: Param> Params for (A, B) {
    fn lend<T>(self, to: impl FnOnce(Values) -> T) -> T {
        to(Values::Numbered(&[&self.0, &self.1]))
    }
}

macro_rules! params {
    ($($value:expr),+ $(,)?) => {
        &[$(&$value as &dyn $crate::query::Param),+] as &[&dyn $crate::query::Param]
    };
}

macro_rules! named_params {
    ($($name:literal: $value:expr),+ $(,)?) => {
        &[$(($name, &$value as &dyn $crate::query::Param)),+] as &[(&str, &dyn $crate::query::Param)]
    };
}

pub(crate) use {named_params, params};
