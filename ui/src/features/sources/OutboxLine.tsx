// One thing that goes out, with what a person can still do about it.

import type { ReactNode } from "react";
import { type OutboxEntry, type OutboxState, useAction } from "@/api";
import { Badge, Button, Time, type Tone } from "@/kit";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { formatLabelled, formatList } from "@/locales/format";
import { shownName } from "@/locales/names";

const TONES: Record<OutboxState, Tone> = {
  waiting: "accent",
  sending: "accent",
  sent: "success",
  failed: "danger",
  uncertain: "warning",
  clash: "warning",
};

export function OutboxLine({
  entry: { id, item, extras, state, fault, copy_fault, user_name, due_at },
  children,
}: {
  entry: OutboxEntry;
  children?: ReactNode;
}) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const decide = useAction("outbox.decide");
  const withdraw = useAction("outbox.withdraw");
  const stuck = state === "failed" || state === "uncertain";
  const isRetried = state === "waiting" && Boolean(fault);
  const from = item.type === "triage" || item.type === "webhook" ? "Baton" : shownName("user", user_name);
  const to =
    item.type === "mail"
      ? formatList([item.to, ...(extras.cc ?? [])])
      : t(`sources.kinds.${item.type === "webhook" ? "webhook" : "zendesk"}`);
  return (
    <div className="flex flex-col gap-1">
      <div className="flex flex-wrap items-center gap-2 text-muted text-sm">
        <Badge tone={isRetried ? "warning" : TONES[state]}>
          {t(isRetried ? "sources.retried" : `sources.states.${state}`)}
        </Badge>
        {children}
        <span className="min-w-32 flex-1 truncate">{`${from} → ${to}`}</span>
        {state === "uncertain" && (
          <Button size="sm" onClick={() => decide.mutate({ id, again: false })}>
            {t("sources.arrived")}
          </Button>
        )}
        {(stuck || isRetried) && (
          <Button size="sm" onClick={() => decide.mutate({ id, again: true })}>
            {t("sources.again")}
          </Button>
        )}
        {(stuck || state === "waiting") && (
          <Button size="sm" onClick={() => withdraw.mutate({ id })}>
            {t("sources.takeBack")}
          </Button>
        )}
        <Time at={due_at} className="text-faint text-xs" />
      </div>
      <p className="wrap-anywhere line-clamp-3 whitespace-pre-wrap">
        {item.type === "triage"
          ? [
              categoryName(item.category),
              shownName("queue", item.queue ?? ""),
              t(`inbox.priorities.${item.priority}`),
            ].join(" · ")
          : item.type === "webhook"
            ? t("sources.triagedEvent")
            : item.text}
      </p>
      {extras.files && (
        <p className="truncate text-faint text-sm">
          {formatLabelled(t("mail.files"), formatList(extras.files.map(({ name }) => name)))}
        </p>
      )}
      {state === "clash" && <p className="text-sm text-warning">{t("inbox.history.clash")}</p>}
      {copy_fault && (
        <p className="wrap-anywhere text-muted text-sm">{t("sources.noCopy", { cause: wordFault(copy_fault) })}</p>
      )}
      {fault && (
        <p className="wrap-anywhere text-danger text-sm">
          {state === "uncertain" && `${t("sources.uncertain")} `}
          {wordFault(fault)}
        </p>
      )}
    </div>
  );
}
