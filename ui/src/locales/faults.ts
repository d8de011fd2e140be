// Words the backend's faults and remarks, which are codes with values, in the reader's language.
import type { Explained, Fault, FileNotice, FileProblem, FileReport, Remark, Term } from "@/api";
import { t, textOr } from ".";
import { formatNumber } from "./format";
import { spokenLanguage } from "./language";

type Value = string | number | Fault | Fault[] | Term | FileReport | Explained;

function describeProblem(problem: FileProblem): string {
  return textOr(`files.problems.${problem.kind}`, problem.kind, problem);
}

export function describeNotice({ file, sheet, row, problem }: FileNotice): string {
  const place = [file || t("files.pasted"), sheet && t("files.sheet", { sheet }), row && t("files.row", { row })];
  return `${place.filter(Boolean).join(", ")}: ${describeProblem(problem)}`;
}

function wordValue(value: Value): string | number {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(wordFault).join("\n");
  if ("code" in value) return wordFault(value);
  if ("term" in value) return t(`terms.${value.term}`, wordValues(value));
  if ("meaning" in value) return spokenLanguage() === "en" ? value.words : wordFault(value.meaning);
  return "problem" in value.notice ? describeNotice(value.notice) : describeProblem(value.notice);
}

/** Other numbers may be a port, a line or a version, whose digits are not grouped. */
const AMOUNTS = new Set(["length", "most"]);

function wordValues(values: Record<string, Value>): Record<string, string | number> {
  const word = (name: string, value: Value) =>
    typeof value === "number" && AMOUNTS.has(name) ? formatNumber(value) : wordValue(value);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, word(name, value)]));
}

export function wordFault({ code, ...values }: Fault): string {
  return t(`faults.${code}`, wordValues(values));
}

export function wordRemark(remark: Remark): string {
  if (remark.remark !== "by_words") return t(`remarks.${remark.remark}`, remark);
  const words = remark.words.map((word) => `“${word}”`).join(t("kit.betweenQuotes"));
  return t("remarks.by_words", { words });
}

/** Baton's own words in the reader's language. Without a code, `text` is someone else's or was stored before codes. */
export function wordOr(said: Fault | Remark | null | undefined, text: string): string {
  if (!said) return text;
  return "code" in said ? wordFault(said) : wordRemark(said);
}
