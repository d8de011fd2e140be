// Notifications, presence and assigning in turn.
export const colleagues = {
  notifications: "Notifications",
  mentioned: "{{name}} mentioned you on #{{number}}",
  assigned: "{{name}} assigned #{{number}} to you",
  overdue: "The reply to #{{number}} is overdue",
  open: "Open",
  unread: "New",
  markRead: "Mark all as read",
  allow: "Allow desktop notifications",
  none: "Nothing for you",
  noneHint: "You hear of it here when a note mentions you, or a ticket is assigned to you.",
  typing_one: "{{names, list}} is typing",
  typing_other: "{{names, list}} are typing",
  looking_one: "{{names, list}} has this open",
  looking_other: "{{names, list}} have this open",
  assignment: "Assignment",
  inTurn: "Assign in turn",
  inTurnHint:
    "A queue gives its unassigned tickets, the most urgent first, to those ticked here. Someone who has not used Baton for five minutes is away, and gets none.",
  away: "Away",
  mostOpen: "The most open tickets a person",
};
