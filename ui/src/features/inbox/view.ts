// Which list the address asks for.
import type { TicketCounts, TicketView } from "@/api";
import type { SearchParams } from "@/kit/route";
import { writeTerm } from "./terms";

/** Each with the search that lists the same, to which a filter is added. */
const NAMED = {
  review: "in:review",
  mine: "assignee:me is:open",
  overdue: "is:overdue sort:due",
  spot_checks: "",
  waiting: "is:waiting",
  snoozed: "is:snoozed",
  done: "is:done",
  spam: "is:spam",
  all: "",
};
export const NAMED_VIEWS = Object.keys(NAMED) as Array<keyof typeof NAMED>;

export type FixedView = { name: keyof typeof NAMED } | Extract<TicketView, { name: "queue" }>;

export function viewOf({ view, queue }: SearchParams): FixedView {
  return queue ? { name: "queue", queue } : { name: NAMED_VIEWS.find((name) => name === view) ?? "review" };
}

export function countOf(view: FixedView, counts: TicketCounts | undefined): number {
  return (view.name === "queue" ? counts?.queues[view.queue] : counts?.[view.name]) ?? 0;
}

export function queryOf(view: FixedView): string {
  return view.name === "queue" ? writeTerm({ key: "in", values: [view.queue] }) : NAMED[view.name];
}

/** How many rows a view starts with. */
export const PAGE = 200;
