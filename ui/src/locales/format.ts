// Times and numbers in the user's language. Times are milliseconds since 1970.
import { t } from ".";
import { spokenLanguage } from "./language";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// Building an Intl formatter costs far more than using one, and lists format on every scroll.
function cached<Options, Formatter>(Kind: new (language: string, options: Options) => Formatter) {
  const formatters = new Map<string, Formatter>();
  return (options: Options): Formatter => {
    const key = spokenLanguage() + JSON.stringify(options);
    const formatter = formatters.get(key) ?? new Kind(spokenLanguage(), options);
    formatters.set(key, formatter);
    return formatter;
  };
}
const numbers = cached<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dates = cached<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const relative = cached<Intl.RelativeTimeFormatOptions, Intl.RelativeTimeFormat>(Intl.RelativeTimeFormat);

export function formatNumber(value: number, maximumFractionDigits = 0): string {
  return numbers({ maximumFractionDigits }).format(value);
}

/** 12K, or 1.2万. */
export function formatCompact(value: number): string {
  return numbers({ notation: "compact", maximumFractionDigits: 1 }).format(value);
}

/** `share` runs from 0 to 1. */
export function formatPercent(share: number, maximumFractionDigits = 0): string {
  return numbers({ style: "percent", maximumFractionDigits }).format(share);
}

/** An unknown cost is said to be unknown, never shown as 0. */
export function formatCost(amount: number | null | undefined, code?: string | null): string {
  if (amount == null) return t("kit.unknown");
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return numbers({ style: "currency", currency: code ?? "USD", currencyDisplay: "narrowSymbol", ...digits }).format(
    amount,
  );
}

function inUnit(value: number, unit: string, maximumFractionDigits = 0): string {
  // The narrow forms of Chinese mix its own words with "ms".
  const unitDisplay = spokenLanguage() === "en" ? "narrow" : "short";
  return numbers({ style: "unit", unit, unitDisplay, maximumFractionDigits }).format(value);
}

export function formatDuration(ms: number): string {
  if (ms < SECOND) return inUnit(ms, "millisecond");
  if (ms < MINUTE) return inUnit(ms / SECOND, "second", ms < 10 * SECOND ? 1 : 0);
  if (ms < HOUR) return inUnit(ms / MINUTE, "minute");
  return ms < DAY ? inUnit(ms / HOUR, "hour", 1) : inUnit(ms / DAY, "day", 1);
}

/** In whole minutes, hours or days. */
export function formatRoughly(ms: number): string {
  if (ms < HOUR) return inUnit(Math.max(1, Math.floor(ms / MINUTE)), "minute");
  return ms < 2 * DAY ? inUnit(Math.floor(ms / HOUR), "hour") : inUnit(Math.floor(ms / DAY), "day");
}

/** Monday is 0. */
export function formatWeekday(day: number): string {
  return dates({ weekday: "long" }).format(new Date(2024, 0, 1 + day));
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return inUnit(Math.ceil(bytes / 1e3), "kilobyte");
  return bytes < 1e9 ? inUnit(bytes / 1e6, "megabyte", 1) : inUnit(bytes / 1e9, "gigabyte", 1);
}

function dayParts(time: number): Intl.DateTimeFormatOptions {
  const thisYear = new Date(time).getFullYear() === new Date().getFullYear();
  return { year: thisYear ? undefined : "numeric", month: "short", day: "numeric" };
}

export function formatDate(time: number): string {
  return dates(dayParts(time)).format(time);
}

export function formatDateTime(time: number): string {
  return dates({ ...dayParts(time), hour: "numeric", minute: "2-digit" }).format(time);
}

/** "5m ago" or "in 3h" within a week of now, otherwise the date. */
export function formatRelative(time: number, now = Date.now()): string {
  const distance = Math.abs(time - now);
  if (distance >= 7 * DAY) return formatDate(time);
  if (distance < MINUTE) return t("kit.justNow");
  const words = relative({ style: "narrow" });
  if (distance < HOUR) return words.format(Math.trunc((time - now) / MINUTE), "minute");
  if (distance < DAY) return words.format(Math.trunc((time - now) / HOUR), "hour");
  return words.format(Math.trunc((time - now) / DAY), "day");
}

/** A team that was never published has no number. */
export function formatVersion(version: number | null): string {
  return version ? `v${version}` : t("runs.unpublished");
}

export function fileNameOf(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}

/** "Queue: Refunds", with the language's own colon. */
export function formatLabelled(label: string, value: string | undefined): string {
  return t("kit.labelled", { label, value });
}

/** "did this and did that". The word that Chinese has for lists joins only nouns. */
export function formatClauses(clauses: string[]): string {
  return spokenLanguage() === "en" ? new Intl.ListFormat("en").format(clauses) : clauses.join("，");
}

/** "a, b, c", with the language's own comma. */
export function formatList(items: readonly string[]): string {
  return items.join(t("kit.comma"));
}
