//! What the models have been asked and what it cost.

mod activity;
mod budget;
mod days;
mod limits;

pub(crate) use activity::tickets_triaged;
pub use activity::{RunFigures, TicketFigures};
pub use budget::{Reservation, Room};
pub use days::{DayFigures, RunTally};
