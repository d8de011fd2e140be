// Texts by typed key: `t("inbox.title")` reads `title` in en/inbox.ts or zh-CN/inbox.ts.
import i18next, { type ParseKeys } from "i18next";
import { useTranslation as useI18next } from "react-i18next";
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

export function t(key: TextKey, values?: object): string {
  return textOr(key, key, values);
}

/** Renders the component again when the language changes. */
export function useTranslation(): { t: typeof t; language: Language } {
  useI18next();
  return { t, language: spokenLanguage() };
}
