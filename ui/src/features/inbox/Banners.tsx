// Lines above the list: tickets that wait for triage, and surges of alike ones.

import { Hourglass, Waves } from "lucide-react";
import { place, useAction, useCall, useIsRunning } from "@/api";
import { Button, useDebounced } from "@/kit";
import { useTranslation } from "@/locales";

const SURGES_SHOWN = 2;
const SURGE_REFRESH_MS = 5000;
const SERVERS_TURN_MS = 5000;
const LINE = "flex h-8 shrink-0 items-center gap-2 border-b bg-sunken pr-2 pl-4 text-muted text-sm";

/** Hidden rather than unmounted, so that each ended search does not look for surges again. */
export function Banners({ hidden, onSelect }: { hidden: boolean; onSelect: (ids: string[]) => void }) {
  const { t } = useTranslation();
  const counts = useCall("tickets.counts", null);
  const waiting = counts.data?.untriaged ?? 0;
  const busy = useIsRunning("triage", "import");
  // A server triages each ticket within moments, and shows no job for that.
  const hasWaited = useDebounced(waiting > 0, SERVERS_TURN_MS) || !place.on_server;
  // Too slow to follow each change to the tickets, so it follows them at a pace of its own.
  const surges =
    useCall("insights.surges", null, {
      refetchInterval: ({ state }) => state.dataUpdatedAt < counts.dataUpdatedAt + SURGE_REFRESH_MS && SURGE_REFRESH_MS,
    }).data ?? [];
  const retry = useAction("tickets.retry");
  if (hidden) return null;
  return (
    <>
      {waiting > 0 && hasWaited && !busy && (
        <div className={`${LINE} animate-appear`}>
          <Hourglass size={13} />
          <span className="flex-1 truncate">{t("inbox.waiting", { count: waiting })}</span>
          <Button size="sm" onClick={() => retry.mutate({ ids: [] })}>
            {t("inbox.triageNow")}
          </Button>
        </div>
      )}
      {surges.slice(0, SURGES_SHOWN).map(({ example, ids }) => (
        <div key={ids[0]} className={LINE}>
          <Waves size={13} className="text-warning" />
          <span className="flex-1 truncate">{t("inbox.surge", { count: ids.length, example })}</span>
          <Button size="sm" variant="ghost" onClick={() => onSelect(ids)}>
            {t("inbox.selectSurge")}
          </Button>
        </div>
      ))}
    </>
  );
}
