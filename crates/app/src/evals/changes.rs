//! Where two versions place a ticket differently, and which of them staff agree with.

use baton_engine::clip;
use baton_engine::event::output_text;
use baton_engine::fault::Remark;
use baton_store::evals::Placement;
use baton_store::tickets::{Handling, PinnedPart, Ticket};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::text::ticket_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlacedPart {
    Category,
    Queue,
    Priority,
}

impl PlacedPart {
    const ALL: [Self; 3] = [Self::Category, Self::Queue, Self::Priority];

    /// `None` where it is not known.
    pub(super) fn of(self, placement: &Placement) -> Option<String> {
        match self {
            Self::Category => placement.category.clone(),
            Self::Queue => placement.queue.clone(),
            Self::Priority => placement.priority.map(|priority| output_text(&json!(priority))),
        }
    }

    /// The parts that this placement speaks of.
    fn known_in(placement: &Placement) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().take(if placement.priority.is_some() { Self::ALL.len() } else { 1 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StaffSide {
    Draft,
    Live,
    Neither,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct PlacementChange {
    pub ticket_id: String,
    pub text: String,
    pub live: Placement,
    pub draft: Placement,
    /// Only the parts that a person set or accepted.
    pub staff: Placement,
    /// Absent until a person has decided a part that differs.
    pub staff_side: Option<StaffSide>,
    /// The draft's. A shadow keeps none.
    pub reason: String,
    /// The reason as a code with values, unless a model wrote it.
    pub remark: Option<Remark>,
}

/// What staff have said of a ticket. `shown` is what triage put before them, where that is known: a follow-up may have
/// raised it since, which is no correction.
pub(super) fn staffs(handling: &Handling, shown: Option<&Placement>) -> Placement {
    let is_confirmed = handling.confirmed_at.is_some();
    let now = Placement {
        category: handling.category.clone(),
        queue: handling.queue.clone(),
        priority: Some(handling.priority),
        needs_review: false,
    };
    let accepted = shown.filter(|shown| shown.category == now.category && shown.priority.is_some()).unwrap_or(&now);
    let said = |part| if handling.pinned.contains(&part) { Some(&now) } else { is_confirmed.then_some(accepted) };
    Placement {
        category: now.category.clone().filter(|_| is_confirmed),
        queue: said(PinnedPart::Queue).and_then(|said| said.queue.clone()),
        priority: said(PinnedPart::Priority).and_then(|said| said.priority),
        needs_review: false,
    }
}

/// Each part that staff have otherwise, with triage's value and theirs. `None` until they have decided one.
pub(super) fn corrections(
    placement: &Placement,
    staff: &Placement,
) -> Option<Vec<(PlacedPart, Option<String>, String)>> {
    let decided = PlacedPart::known_in(placement).filter_map(|part| Some((part, part.of(placement), part.of(staff)?)));
    let mut decided = decided.peekable();
    decided.peek()?;
    Some(decided.filter(|(_, by_triage, by_staff)| by_triage.as_ref() != Some(by_staff)).collect())
}

impl PlacementChange {
    pub(super) fn between(ticket: &Ticket, live: Placement, draft: Placement, staff: Placement) -> Self {
        let differing = PlacedPart::known_in(&draft).filter(|part| part.of(&live) != part.of(&draft));
        let decided = Vec::from_iter(differing.filter(|part| part.of(&staff).is_some()));
        let agree_with = |side: &Placement| decided.iter().all(|part| part.of(side) == part.of(&staff));
        let staff_side = (!decided.is_empty()).then(|| match (agree_with(&draft), agree_with(&live)) {
            (true, _) => StaffSide::Draft,
            (_, true) => StaffSide::Live,
            _ => StaffSide::Neither,
        });
        let text = clip(&ticket_text(&ticket.subject, &ticket.body), 160);
        Self { ticket_id: ticket.id.clone(), text, live, draft, staff, staff_side, reason: String::new(), remark: None }
    }
}
