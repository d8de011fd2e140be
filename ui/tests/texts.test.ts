// Texts take their values as they are, in the chosen language.
import { expect, test } from "vitest";
import { place } from "@/api/connection";
import { t, textOr } from "@/locales";
import { onServer } from "@/locales/en";
import { speak } from "@/locales/language";

test("a count picks its form and is grouped", async () => {
  expect([1, 0, 1200].map((count) => t("inbox.selected", { count }))).toEqual([
    "1 ticket selected",
    "0 tickets selected",
    "1,200 tickets selected",
  ]);
  await speak("zh-CN");
  expect(t("inbox.selected", { count: 1 })).toMatch(/^已选.*1/);
  await speak("en");
});

test("a value is never read as a placeholder or a pattern", () => {
  expect(t("inbox.saveAttachment", { name: "{{name}} $& <b>" })).toContain("{{name}} $& <b>");
});

test("a value is never read as a nested key, as another value's place or as an option", () => {
  expect(t("kit.removed", { name: "$t(kit.add) &amp; a/b" })).toBe("Removed $t(kit.add) &amp; a/b");
  expect(t("evals.versus", { candidate: "{{other}}", other: "B" })).toMatch(/^\{\{other\}\}.*B$/);
  expect(t("inbox.selected", { count: 2, lng: "zh-CN", ns: "x", style: "percent" })).toBe("2 tickets selected");
});

test("a fallback is shown as it is", () => {
  expect(textOr("no.such", "{{name}} $t(kit.add)", { name: "x" })).toBe("{{name}} $t(kit.add)");
});

test("a missing value is left out, and a list is joined", () => {
  expect(t("kit.removeTitle")).toBe("Remove ?");
  expect(t("files.problems.unused_columns", { headers: ["a", "b"] })).toMatch(/: a and b$/);
});

test.each(["no.such", "inbox", "inbox.constructor.name"])("%s is no text", (key) => {
  expect(textOr(key, "fallback")).toBe("fallback");
});

function keysOf(texts: object, parent = ""): string[] {
  return Object.entries(texts).flatMap(([key, text]) =>
    typeof text === "string" ? [parent + key] : keysOf(text, `${parent}${key}.`),
  );
}

test.each(keysOf(onServer))("%s stands for a usual text, and takes its place on a server", (key) => {
  const usual = textOr(key, "missing");
  Object.assign(place, { on_server: true, server: "https://desk.example" });
  const hosted = textOr(key, "missing");
  Object.assign(place, { on_server: false, server: null });
  expect(usual).not.toBe("missing");
  expect(hosted).not.toBe(usual);
});
