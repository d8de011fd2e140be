// Two people's edits of one draft, joined. Where both changed the same part, `side` says whose stays.
import { diff3Merge } from "node-diff3";
import type { DraftContent, DraftView, Team } from "@/api";

type Side = "mine" | "theirs";

export const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function mergeParts(from: unknown, mine: unknown, theirs: unknown, side: Side): unknown {
  if (isSame(mine, from)) return theirs;
  if (isSame(theirs, from)) return mine;
  if (!isMapping(mine) || !isMapping(theirs)) return { mine, theirs }[side];
  const began = isMapping(from) ? from : {};
  const keys = Object.keys({ ...theirs, ...mine });
  const parts = keys.map((key) => [key, mergeParts(began[key], mine[key], theirs[key], side)]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

function mergeLines(from: string, mine: string, theirs: string, side: Side): string {
  const regions = diff3Merge(mine.split("\n"), from.split("\n"), theirs.split("\n"));
  return regions.flatMap(({ ok, conflict }) => ok ?? conflict?.[side === "mine" ? "a" : "b"] ?? []).join("\n");
}

/** A saved draft in the form of `edit`. One that does not parse has only its text. */
export function likeEdit(saved: DraftView, edit: DraftContent): DraftContent {
  return "team" in edit && saved.team ? { team: saved.team } : { yaml: saved.yaml };
}

export function merge(from: DraftContent, mine: DraftContent, theirs: DraftContent, side: Side): DraftContent {
  if ("team" in from && "team" in mine && "team" in theirs) {
    return { team: mergeParts(from.team, mine.team, theirs.team, side) as Team };
  }
  if ("yaml" in from && "yaml" in mine && "yaml" in theirs) {
    return { yaml: mergeLines(from.yaml, mine.yaml, theirs.yaml, side) };
  }
  return { mine, theirs }[side];
}
