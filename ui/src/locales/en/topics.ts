// What is new or growing today.
export const topics = {
  title: "New today",
  empty: "Nothing new today",
  emptyHint:
    "A topic shows here when five or more tickets of the last 24 hours ask something that was rare before, however they word it.",
  method: "The last 24 hours’ {{today, number}} tickets, held against {{past, number}} earlier ones.",
  noPast:
    "This desk has too short a past to say what is new. These stand out among the last 24 hours’ {{today, number}} tickets.",
  new: "New",
  growing: "Growing",
  today: "{{count, number}} today",
  open: "{{count, number}} open",
  before_one: "{{before, number}} like them the day before",
  before_other: "{{before, number}} like them in the {{count}} days before",
  show: "Show tickets",
  reply: "Reply to {{count, number}}",
  category: "Make a category",
  categoryHint:
    "It gets a queue of this name, and learns from these tickets. The open ones that nobody has decided are triaged again.",
  publish: "Publish",
  categoryMade: "Published the category {{name}}",
  article: "Write an article",
};
