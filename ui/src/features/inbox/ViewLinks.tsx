// The inbox's views, saved views and queues in the sidebar, with their counts.

import clsx from "clsx";
import {
  AlarmClock,
  Bookmark,
  CircleCheck,
  CircleUser,
  Hash,
  Hourglass,
  Inbox,
  Layers,
  OctagonAlert,
  ScanEye,
  Timer,
} from "lucide-react";
import { useCall, useLiveTeam } from "@/api";
import { NavButton } from "@/kit";
import { useCommands } from "@/kit/commands";
import { NavGroup } from "@/kit/NavGroup";
import { type SearchParams, useNavigate, usePath, useSearchParams } from "@/kit/route";
import { useTranslation } from "@/locales";
import { formatCompact } from "@/locales/format";
import { nameOptions } from "@/locales/names";
import { countOf, NAMED_VIEWS, viewOf } from "./view";

const ICONS = {
  review: Inbox,
  mine: CircleUser,
  overdue: Timer,
  spot_checks: ScanEye,
  waiting: Hourglass,
  snoozed: AlarmClock,
  done: CircleCheck,
  spam: OctagonAlert,
  all: Layers,
  queue: Hash,
};
/** A team with more queues lists only those that hold tickets. */
const FEW_QUEUES = 30;

const placeOf = (search: SearchParams) => JSON.stringify(search.saved ?? viewOf(search));

export function ViewLinks() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [params] = useSearchParams();
  const open = usePath() === "/inbox" && !params.these && params.view !== "unconfirmed" && placeOf(params);
  const counts = useCall("tickets.counts", null).data;
  const saved = useCall("desk.views", null).data ?? [];
  const targets = useCall("desk.targets", null).data;
  const { queues } = useLiveTeam();
  const entry = (search: SearchParams, title: string, keywords?: string) => {
    const view = viewOf(search);
    const [icon, count] = search.saved ? [Bookmark, 0] : [ICONS[view.name], countOf(view, counts)];
    const run = () => navigate({ to: "/inbox", search });
    return {
      place: placeOf(search),
      isLate: view.name === "overdue",
      title,
      keywords,
      icon,
      count,
      group: t("shell.goTo"),
      run,
    };
  };
  const isUseless = { spot_checks: !counts?.spot_checks, overdue: !(targets?.high || targets?.medium || targets?.low) };
  const offered = NAMED_VIEWS.filter((view) => !(view === "spot_checks" || view === "overdue") || !isUseless[view]);
  const views = offered.map((view) => entry({ view }, t(`inbox.views.${view}`)));
  const savedViews = saved.map(({ name }) => entry({ saved: name }, name));
  const alwaysListed = queues.length <= FEW_QUEUES ? queues : [];
  const listed = [...new Set([...alwaysListed, ...Object.keys(counts?.queues ?? {})])];
  const queueViews = nameOptions("queue", listed).map(({ value, label, keywords }) =>
    entry({ queue: value }, label, keywords),
  );
  useCommands([...views, ...savedViews, ...queueViews], { global: true });
  const link = ({ place, title, icon: Icon, count, isLate, run }: ReturnType<typeof entry>) => (
    <NavButton key={place} onClick={run} current={open === place}>
      <Icon size={15} />
      <span className="flex-1 truncate" title={title}>
        {title}
      </span>
      {count > 0 && (
        <span className={clsx("text-sm tabular-nums", isLate ? "text-danger" : "font-normal text-faint")}>
          {formatCompact(count)}
        </span>
      )}
    </NavButton>
  );
  return (
    <>
      <NavGroup>{views.map(link)}</NavGroup>
      <NavGroup id="views" title={t("filters.views")}>
        {savedViews.map(link)}
      </NavGroup>
      <NavGroup id="queues" title={t("inbox.queues")}>
        {queueViews.map(link)}
      </NavGroup>
    </>
  );
}
