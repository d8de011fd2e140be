// The filters in a search, as far as clicks add and remove them. The backend reads the search itself.

export const FILTER_KEYS = [
  "is",
  "in",
  "assignee",
  "priority",
  "category",
  "queue",
  "tag",
  "from",
  "created",
  "solved",
  "created_hour",
  "solved_hour",
  "replier",
  "solver",
  "target",
  "sort",
] as const;
export type FilterKey = (typeof FILTER_KEYS)[number];

export interface Term {
  key: FilterKey;
  values: string[];
  negated?: boolean;
}

const STATES = ["open", "waiting", "snoozed", "done", "spam"];

export function piecesOf(query: string): string[] {
  return query.match(/(?:"[^"]*"?|\S)+/g) ?? [];
}

/** Null for a word. */
export function readTerm(piece: string): Term | null {
  const [, sign, name, list = ""] = /^(-?)(\w+):(.+)$/.exec(piece) ?? [];
  const key = FILTER_KEYS.find((known) => known === name);
  const values = [...list.matchAll(/"([^"]*)"?|[^,]+/g)].map(([whole, quoted]) => quoted ?? whole);
  return key ? { key, values, negated: sign === "-" } : null;
}

export function writeTerm({ key, values }: Term): string {
  return `${key}:${values.map((value) => (/[\s,，]/.test(value) ? `"${value}"` : value)).join(",")}`;
}

/** A second value of one filter widens it. A ticket has one state, so those are alternatives too. */
export function withFilter(query: string, key: FilterKey, value: string): string {
  const pieces = piecesOf(query);
  const isAlternative = (term: Term | null) =>
    term?.key === key &&
    !term.negated &&
    (key !== "is" || [value, ...term.values].every((one) => STATES.includes(one)));
  const at = pieces.findIndex((piece) => isAlternative(readTerm(piece)));
  const kept = key === "sort" || key === "created" ? [] : (readTerm(pieces[at] ?? "")?.values ?? []);
  const term = writeTerm({ key, values: [...new Set([...kept, value])] });
  return [...new Set(at < 0 ? [...pieces, term] : pieces.with(at, term))].join(" ");
}
