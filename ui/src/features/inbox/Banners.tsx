// Lines above the list: tickets that wait for triage or for a proof, surges of alike ones, and new topics.

import { Hourglass, Route, TrendingUp, Waves } from "lucide-react";
import { place, useAction, useCall, useIsRunning } from "@/api";
import { Button, useDebounced } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";

const SURGES_SHOWN = 2;
const SURGE_REFRESH_MS = 5000;
const TOPICS_REFRESH_MS = 60_000;
const SERVERS_TURN_MS = 5000;
const LINE = "flex h-8 shrink-0 items-center gap-2 border-b bg-sunken pr-2 pl-4 text-muted text-sm";

/** Above the unconfirmed tickets. */
export function Confirming() {
  const { t } = useTranslation();
  const routing = useCall("learning.routing", null).data;
  if (!routing) return null;
  const count = routing.confirmations_needed;
  const unproved = count === null ? t("learning.outOfReach") : t("learning.needed", { count });
  return (
    <div className="shrink-0 border-b bg-sunken px-4 py-2 text-muted text-sm">
      {routing.is_proved ? t("learning.proved") : `${unproved} ${t("learning.confirmKeys")}`}
    </div>
  );
}

function AwaitingProof() {
  const { t } = useTranslation();
  // A rollback is no news of this call's topic.
  const routing = useCall("learning.routing", null, { refetchInterval: TOPICS_REFRESH_MS, staleTime: 0 }).data;
  const count = routing?.stranded || routing?.waiting || 0;
  const triage = useAction("learning.triage_waiting");
  if (count === 0) return null;
  return (
    <div className={`${LINE} h-auto! py-1.5`}>
      <Route size={13} />
      <span className="flex-1">{t(routing?.stranded ? "inbox.stranded" : "learning.waiting", { count })}</span>
      <Button size="sm" busy={triage.isPending} onClick={() => triage.mutate(null)}>
        {t("learning.triageAgain")}
      </Button>
    </div>
  );
}

/** Hidden rather than unmounted, so that each ended search does not look for surges again. */
export function Banners({ hidden, onSelect }: { hidden: boolean; onSelect: (ids: string[]) => void }) {
  const { t } = useTranslation();
  const counts = useCall("tickets.counts", null);
  const waiting = counts.data?.untriaged ?? 0;
  const busy = useIsRunning("triage", "import");
  // A server triages each ticket within moments, and shows no job for that.
  const hasWaited = useDebounced(waiting > 0, SERVERS_TURN_MS) || !place.on_server;
  // Too slow to follow each change to the tickets, so it follows them at a pace of its own.
  const isStale = (updatedAt: number) => updatedAt < counts.dataUpdatedAt + SURGE_REFRESH_MS;
  const surges =
    useCall("insights.surges", null, {
      refetchInterval: ({ state }) => isStale(state.dataUpdatedAt) && SURGE_REFRESH_MS,
    }).data ?? [];
  const topics = useCall("insights.topics", null, {
    enabled: !busy,
    refetchInterval: ({ state }) => (isStale(state.dataUpdatedAt) ? SURGE_REFRESH_MS : TOPICS_REFRESH_MS),
  }).data?.topics;
  const inSurges = new Set(surges.flatMap(({ ids }) => ids));
  const topic = topics?.find(({ open }) => open.filter((id) => !inSurges.has(id)).length * 2 > open.length);
  const navigate = useNavigate();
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
      {topic && (
        <div className={LINE}>
          <TrendingUp size={13} className="text-warning" />
          <span className="flex-1 truncate">{t("inbox.topic", { count: topic.ids.length, name: topic.name })}</span>
          <Button size="sm" variant="ghost" onClick={() => navigate({ to: "/topics" })}>
            {t("inbox.showTopic")}
          </Button>
        </div>
      )}
      {!busy && <AwaitingProof />}
    </>
  );
}
