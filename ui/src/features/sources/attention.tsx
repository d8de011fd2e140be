// What calls a person back: urgent tickets, waiting approvals, stuck replies and failed syncs.

import { CircleAlert, RefreshCw } from "lucide-react";
import { useEffect, useRef } from "react";
import { notifyDesktop, type OutboxEntry, useAction, useCall } from "@/api";
import { CountBadge, IconButton, Time } from "@/kit";
import { Link } from "@/kit/route";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { formatLabelled } from "@/locales/format";

/** Notifies when the list gains an entry. What was there at the start is not news. */
function useNews(ids: ReadonlyArray<string | number> | undefined, title: string): void {
  const known = useRef<Set<string | number>>(null);
  useEffect(() => {
    if (!ids) return;
    if (ids.some((id) => known.current?.has(id) === false)) notifyDesktop(title);
    known.current = new Set(ids);
  }, [ids, title]);
}

export function Notifier() {
  const { t } = useTranslation();
  useNews(useCall("tickets.counts", null).data?.urgent, t("inbox.urgent"));
  useNews(
    useCall("runs.list", { status: "needs_approval", limit: 99 }).data?.map((run) => run.run_id),
    t("inbox.causes.approval"),
  );
  return null;
}

/** What has failed, also if it is still being tried. */
function useStuckCount(): number {
  const entries = useCall("outbox.list", null).data ?? [];
  const isStuck = ({ state, fault }: OutboxEntry) =>
    state === "failed" || state === "uncertain" || (Boolean(fault) && (state === "waiting" || state === "sending"));
  return entries.filter(isStuck).length;
}

export function StuckCount() {
  const { t } = useTranslation();
  return <CountBadge count={useStuckCount()} tone="danger" icon={CircleAlert} title={t("sources.states.failed")} />;
}

/** At the foot of the sidebar, since many queues push the outbox out of sight. */
export function StuckLine() {
  const { t } = useTranslation();
  const count = useStuckCount();
  if (count === 0) return null;
  return (
    <Link
      to="/outbox"
      className="mx-2 my-1 flex items-center gap-1.5 rounded-md bg-warning-soft p-2 font-medium text-sm text-warning"
    >
      <CircleAlert size={14} className="shrink-0" />
      {t("sources.stuck", { count })}
    </Link>
  );
}

export function LastSync() {
  const { t } = useTranslation();
  const sources = useCall("sources.list", null).data?.filter(({ config }) => config.kind !== "webhook") ?? [];
  const sync = useAction("sources.sync");
  if (sources.length === 0) return null;
  const failures = sources.flatMap(({ name, fault }) => (fault ? [formatLabelled(name, wordFault(fault))] : []));
  const oldest = Math.min(...sources.map(({ synced_at }) => synced_at ?? 0));
  return (
    <div className="flex shrink-0 items-center gap-2 border-t py-1 pr-2 pl-4 text-faint text-sm">
      {failures.length > 0 ? (
        <span className="line-clamp-3 flex-1 text-danger" title={failures.join("\n")}>
          {t("inbox.syncFailed")} · {failures.join(t("kit.semicolon"))}
        </span>
      ) : (
        <span className="flex-1">
          {oldest ? (
            <>
              {t("inbox.synced")} <Time at={oldest} />
            </>
          ) : (
            t("sources.never")
          )}
        </span>
      )}
      <IconButton
        size="sm"
        icon={RefreshCw}
        label={t("inbox.syncNow")}
        disabled={sync.isPending}
        onClick={() => sync.mutate(null)}
      />
    </div>
  );
}
