// Filters in a search, as clicks add them.
import { expect, test } from "vitest";
import { piecesOf, readTerm, withFilter } from "@/features/inbox/terms";

test("a name with a space is one value, and a word with a colon is no filter", () => {
  expect(piecesOf('-queue:"After sales",Refunds Re:kettle').map(readTerm)).toEqual([
    { key: "queue", values: ["After sales", "Refunds"], negated: true },
    null,
  ]);
});

test.each([
  ["kettle priority:high", "priority", "low", "kettle priority:high,low"],
  ["priority:high", "priority", "high", "priority:high"],
  ["is:open", "is", "waiting", "is:open,waiting"],
  ["is:open", "is", "unread", "is:open is:unread"],
  ["-tag:vip", "tag", "needs photo", '-tag:vip tag:"needs photo"'],
  ["sort:newest", "sort", "due", "sort:due"],
] as const)("%s with %s:%s", (query, key, value, expected) => {
  expect(withFilter(query, key, value)).toBe(expected);
});
