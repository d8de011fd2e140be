// Sets up i18next and the language in use. Only that language's texts are loaded.
import i18next from "i18next";
import type { Language } from "@/api";
import { loadCode } from "@/api/page";
import type * as english from "./en";
import type { Translation } from "./translation";

type Texts = Translation<typeof english>;

const FILES: Record<Language, () => Promise<Texts>> = { en: () => import("./en"), "zh-CN": () => import("./zh-CN") };
const NAMESPACE = "translation";

declare global {
  interface Window {
    /** Set by the desktop app before the page loads. */
    systemLanguage?: Language;
  }
}

void i18next.init({
  lng: "en",
  // The types see to it that no language lacks a text.
  fallbackLng: false,
  resources: {},
  // A key that is made at run time may hold a colon.
  nsSeparator: false,
  // React escapes text itself.
  interpolation: { escapeValue: false },
  missingInterpolationHandler: () => "",
});
// The built-in one takes a text's other values for `Intl` options, and keeps a formatter for each set of them.
i18next.services.formatter?.add("number", (value, language) => Number(value).toLocaleString(language));

/** Not through `readStored`, whose module would bring React into the page's first, small file. */
export function preferredLanguage(): Language {
  const chosen = localStorage.getItem("baton.language") ?? window.systemLanguage ?? navigator.language;
  return chosen.startsWith("zh") ? "zh-CN" : "en";
}

export async function speak(language: Language): Promise<void> {
  i18next.addResourceBundle(language, NAMESPACE, await loadCode(FILES[language]));
  await i18next.changeLanguage(language);
  document.documentElement.lang = language;
}

export function spokenLanguage(): Language {
  return i18next.language as Language;
}

/** For code that needs a whole group of texts. Absent until a language has loaded. */
export function spokenTexts(): Texts | undefined {
  return i18next.getResourceBundle(i18next.language, NAMESPACE);
}
