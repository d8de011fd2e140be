// A relative time that stays current, with the exact time on hover.
import { useSyncExternalStore } from "react";
import { useTranslation } from "@/locales";
import { formatDateTime, formatRelative } from "@/locales/format";

function everyMinute(tick: () => void): () => void {
  const timer = setInterval(tick, 60_000);
  return () => clearInterval(timer);
}

/** Renders again each minute. */
export function useMinute(): void {
  useSyncExternalStore(everyMinute, () => Math.floor(Date.now() / 60_000));
}

export function Time({ at, className }: { at: number; className?: string }) {
  useTranslation();
  const text = useSyncExternalStore(everyMinute, () => formatRelative(at));
  return (
    <time dateTime={new Date(at).toISOString()} title={formatDateTime(at)} className={className}>
      {text}
    </time>
  );
}
