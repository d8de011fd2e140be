// What every way of sending a mail needs.
import { useCall } from "@/api";
import { ask } from "@/kit";
import { t } from "@/locales";

export const UNDO_MS = 8000;

export function askAboutInternal(titles: unknown, onConfirm: () => void): void {
  ask({
    title: t("errors.internal_source"),
    description: t("composer.internal", { titles }),
    confirmLabel: t("composer.useAnyway"),
    onConfirm,
  });
}

/** Parted by commas or semicolons, or by spaces where no name stands before one. */
export function readAddresses(typed: string): string[] {
  const parts = typed.match(/(?:"[^"]*"|[^,;，；、])+/g) ?? [];
  return parts.flatMap((part) => (part.includes("<") ? part.trim() : part.split(/\s+/))).filter(Boolean);
}

/** The mailboxes that can send. */
export function useMailboxes(): Array<{ value: string; label: string }> {
  const sources = useCall("sources.list", null).data ?? [];
  return sources.flatMap(({ id, name, config }) =>
    config.kind === "imap" && config.smtp ? { value: id, label: name } : [],
  );
}

/** What can be typed into a saved reply, to be filled in. After `|` stands a fallback. */
export function placeholdersHint(): string {
  const names = ["first_name|there", "name", "order_id", "number", "subject", "me"];
  return t("mail.placeholders", { names: names.map((name) => `{{${name}}}`).join("  ") });
}
