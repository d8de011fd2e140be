// Who changed what, and the team's notes.

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { type HistoryEntry, type HistoryItem, type Suggestion, type TicketDetail, useAction } from "@/api";
import { Button, CopyButton, Time } from "@/kit";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatClauses } from "@/locales/format";
import { shownName } from "@/locales/names";
import { usePartText } from "./Properties";
import { useSuggestionText } from "./TicketNotes";
import { PARTS } from "./useActions";

function Line({ at, children }: { at: number; children: ReactNode }) {
  return (
    <li className="flex items-baseline gap-2 text-faint text-sm">
      <span className="min-w-0 flex-1">{children}</span>
      <Time at={at} className="shrink-0 text-xs" />
    </li>
  );
}

type Change = Extract<HistoryEntry, { type: "changed" }>;

function useChangeText(): (change: Change) => string {
  const { t } = useTranslation();
  const partText = usePartText();
  const suggestionText = useSuggestionText();
  return ({ before, after }) => {
    const parts = PARTS.filter((part) => part in after && part !== "tags");
    const said = parts.map((part) =>
      t("inbox.history.set", { part: t(`inbox.parts.${part}`).toLowerCase(), value: partText(part, after[part]) }),
    );
    const [had = [], has = []] = [before.tags, after.tags] as Array<string[] | undefined>;
    said.push(...has.flatMap((tag) => (had.includes(tag) ? [] : t("inbox.history.tagged", { tag }))));
    said.push(...had.flatMap((tag) => (has.includes(tag) ? [] : t("inbox.history.untagged", { tag }))));
    if (after.suggestion)
      said.push(t("inbox.history.suggested", { change: suggestionText(after.suggestion as Suggestion) }));
    if ("aside" in after) said.unshift(t(after.aside ? "inbox.history.spam" : "inbox.history.notSpam"));
    if (after.done) said.unshift(t("inbox.history.done"));
    else if (after.waiting) said.unshift(t("inbox.history.waiting"));
    else if ("done" in after || ("waiting" in after && !after.snoozed_until)) said.unshift(t("inbox.history.reopened"));
    if (said.length > 0) return formatClauses(said);
    if ("confirmed_at" in after) return t(after.confirmed_at ? "inbox.history.confirmed" : "inbox.history.unconfirmed");
    if ("fields" in after) return t("inbox.history.fields");
    return t("suggestion" in after ? "inbox.history.dismissed" : "inbox.history.kept");
  };
}

/** What a person did, with Undo while it can be undone. */
function Deed({ item: { at, user_name, undo_id }, children }: { item: HistoryItem; children: string }) {
  const { t } = useTranslation();
  const undo = useAction("tickets.undo");
  return (
    <Line at={at}>
      <span className="font-medium text-muted">{shownName("user", user_name)}</span> {children}
      {undo_id && (
        <Button
          size="sm"
          variant="ghost"
          className="ml-1"
          busy={undo.isPending}
          onClick={() => undo.mutate({ id: undo_id })}
        >
          {t("kit.undo")}
        </Button>
      )}
    </Line>
  );
}

function Entry({ item }: { item: HistoryItem }) {
  const { t } = useTranslation();
  const changeText = useChangeText();
  const { at, user_name, entry } = item;
  switch (entry.type) {
    case "changed":
      return <Deed item={item}>{changeText(entry)}</Deed>;
    case "merged":
    case "split":
      return <Deed item={item}>{t(`inbox.history.${entry.type}`, { number: entry.number })}</Deed>;
    case "clash":
    case "overdue":
      return (
        <Line at={at}>
          <span className="text-warning">{t(`inbox.history.${entry.type}`)}</span>
        </Line>
      );
    case "note":
      return (
        <li className="rounded-md bg-warning-soft px-3 py-2">
          <div className="flex items-center gap-1.5 text-sm text-warning">
            <Lock size={12} />
            <span className="flex-1">
              {t("inbox.history.note")} · {shownName("user", user_name)}
            </span>
            <Time at={at} className="text-xs" />
          </div>
          <p className="wrap-anywhere whitespace-pre-wrap">{entry.text}</p>
        </li>
      );
    case "unsent_draft":
      return (
        <li className="rounded-md border border-dashed px-3 py-2">
          <div className="flex items-center gap-1.5 text-faint text-sm">
            <span className="flex-1 truncate">
              {t("inbox.history.unsentDraft")}
              {entry.to && ` · ${t("composer.sendTo", entry)}`}
            </span>
            <CopyButton text={entry.text} />
          </div>
          <p className="wrap-anywhere whitespace-pre-wrap text-muted">{entry.text}</p>
        </li>
      );
  }
}

export function History({ detail: { ticket, history } }: { detail: TicketDetail }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  return (
    <ol className="mt-3 flex flex-col gap-2 border-t pt-4">
      {ticket.triaged_at && (
        <Line at={ticket.triaged_at}>
          {t("inbox.history.triaged", { category: categoryName(ticket.predicted) || t("kit.none") })}
          {ticket.version && ` · ${t("inbox.version", { version: ticket.version })}`}
        </Line>
      )}
      {history.map((item) => (
        <Entry key={item.seq} item={item} />
      ))}
    </ol>
  );
}
