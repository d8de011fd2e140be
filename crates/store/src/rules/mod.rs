//! The decisions that released methods of the store make, as plain functions of facts. Nothing here touches SQL, so
//! every database applies the same ones: it reads the facts, asks, and writes the answer in one transaction.
//!
//! They lie here because those methods must behave the same for programs that use this crate without `app`. A new rule
//! belongs in its feature's folder there, and reaches the store as a closure.

pub(crate) mod arrivals;
pub(crate) mod colleagues;
pub(crate) mod drafts;
pub(crate) mod handling;
pub(crate) mod helpdesk;
pub(crate) mod members;
pub(crate) mod merging;
pub(crate) mod sign_in;
pub(crate) mod targets;
pub(crate) mod triage;
