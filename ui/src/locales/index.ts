// Texts by typed key: `t("inbox.title")` reads `title` in en/inbox.ts or zh-CN/inbox.ts.
import i18next, { type ParseKeys } from "i18next";
import { useSyncExternalStore } from "react";
import type { Language } from "@/api";
import { place } from "@/api/connection";
import type * as english from "./en";
import { spokenLanguage } from "./language";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

export type TextKey = ParseKeys;

/** The text for a key that is only known at run time, such as an error's kind. */
export function textOr(usualKey: string, fallback: string, values: object = {}): string {
  const key = place.on_server && i18next.exists(`onServer.${usualKey}`) ? `onServer.${usualKey}` : usualKey;
  const count = "count" in values && typeof values.count === "number" ? values.count : undefined;
  // Not as `defaultValue`, in which i18next would fill placeholders: a fallback may be a user's text.
  if (!i18next.exists(key, { count, returnObjects: false })) return fallback;
  // Under `replace`, a value named `context` or `lng` is not taken for an option.
  return i18next.t(key, { count, replace: { server: place.server, ...values }, defaultValue: key });
}

/** A key press renders hundreds of texts again, and looking them up would be half of that work. */
const worded = new Map<string, string>();
const MOST_WORDED = 5000;

export function t(key: TextKey, values?: object): string {
  const asked = JSON.stringify([spokenLanguage(), place.on_server, place.server, key, values]);
  if (worded.size > MOST_WORDED) worded.clear();
  const text = worded.get(asked) ?? textOr(key, key, values);
  worded.set(asked, text);
  return text;
}

function watchLanguage(onChange: () => void): () => void {
  i18next.on("languageChanged", onChange);
  return () => i18next.off("languageChanged", onChange);
}

/** Renders the component again when the language changes. */
export function useTranslation(): { t: typeof t; language: Language } {
  return { t, language: useSyncExternalStore(watchLanguage, spokenLanguage) };
}
