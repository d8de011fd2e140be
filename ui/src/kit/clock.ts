// Times of day and dates as people type them.

/** Minutes after midnight for "9", "09:30" or "9.30", up to "24:00". */
export function readClock(typed: string): number | null {
  const [, hours, minutes = "0"] = /^(\d{1,2})(?:[:.]([0-5]\d))?$/.exec(typed.normalize("NFKC").trim()) ?? [];
  const total = Number(hours) * 60 + Number(minutes);
  return total <= 24 * 60 ? total : null;
}

const twoDigits = (number: number) => String(number).padStart(2, "0");

export function writeClock(minutes: number): string {
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

/** The date so many days after one that is written as 2026-03-01. */
export function daysAfter(date: string, days: number): string {
  const day = new Date(`${date}T12:00Z`);
  day.setUTCDate(day.getUTCDate() + days);
  return day.toISOString().slice(0, 10);
}

/** Today on this computer. */
export function localDate(): string {
  const now = new Date();
  return `${now.getFullYear()}-${twoDigits(now.getMonth() + 1)}-${twoDigits(now.getDate())}`;
}
