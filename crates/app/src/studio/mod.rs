//! Editing the team: its draft, its versions, and what it can be made from and exported as.

pub mod draft;
mod python;
pub mod templates;
pub mod ticket_trial;
pub mod versions;
pub mod warnings;
