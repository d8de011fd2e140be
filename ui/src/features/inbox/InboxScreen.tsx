// The list of one view beside the open ticket.

import { Inbox, Plus, SearchX, SquarePen, X } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { callQuery, queryClient, type SavedView, type TicketView, useCall } from "@/api";
import {
  EmptyState,
  ErrorNote,
  FocusStart,
  IconButton,
  leaveField,
  Menu,
  PageHeader,
  Pane,
  SearchInput,
  Split,
  Toolbar,
  toast,
} from "@/kit";
import { useCommands } from "@/kit/commands";
import { useSearchParams } from "@/kit/route";
import { useTranslation } from "@/locales";
import { formatNumber } from "@/locales/format";
import { shownName } from "@/locales/names";
import { FirstRun } from "../import/FirstRun";
import { useImportCommands } from "../import/queue";
import { useMailboxes } from "../mail/sending";
import { LastSync } from "../sources/attention";
import { Banners, Confirming } from "./Banners";
import { Detail, MailDialog } from "./Detail";
import { ActiveFilters, FilterButtons } from "./Filters";
import { SavedViewMenu } from "./SavedViewMenu";
import { TicketList } from "./TicketList";
import { withFilter } from "./terms";
import { useCursor } from "./useCursor";
import { useListCommands } from "./useListCommands";
import { usePlace } from "./usePlace";
import { countOf, queryOf, viewOf } from "./view";

const MOST_SELECTED = 10_000;
const UNCONFIRMED = "is:unconfirmed";

interface ViewProps {
  view: TicketView;
  title: string;
  /** The search that lists the same. */
  asQuery: string;
  /** Absent where only the list knows it. */
  count?: number;
  saved?: SavedView;
}

function NewMail({ onOpenTicket }: { onOpenTicket: (id: string) => void }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const disabled = useMailboxes().length === 0;
  const command = {
    group: t("inbox.title"),
    title: t("mail.new"),
    icon: SquarePen,
    keys: "n",
    disabled,
    run: () => setOpen(true),
  };
  useCommands([command]);
  if (disabled) return null;
  return (
    <>
      <IconButton icon={command.icon} label={command.title} keys={command.keys} onClick={command.run} />
      {isOpen && <MailDialog onOpenTicket={onOpenTicket} onClose={() => setOpen(false)} />}
    </>
  );
}

function View({ view, title, asQuery, count, saved }: ViewProps) {
  const { t } = useTranslation();
  const { typed, setTyped, query, limit, setLimit } = usePlace();
  const search = useRef<HTMLInputElement>(null);
  const [alike, setAlike] = useState<string[] | null>(null);
  const unsearched: TicketView = alike ? { name: "these", ids: alike } : view;
  const shown: TicketView = query ? { name: "search", query } : unsearched;
  const unsearchedTitle = alike ? t("inbox.alike") : title;
  const list = useCall("tickets.list", { view: shown, limit });
  const cursor = useCursor(list.data);
  const { rows } = cursor;
  const full = rows.length >= limit;
  // A filter that is clicked opens its first ticket. Typing leaves the open one alone.
  const clicked = useRef<string>(undefined);
  useEffect(() => {
    if (clicked.current !== query || list.isPlaceholderData) return;
    clicked.current = undefined;
    cursor.open(rows[0]?.id);
  });
  const filterBy = (next: string) => {
    clicked.current = next;
    setTyped(next);
  };
  const selectAll = async () => {
    const most = Math.max(limit, MOST_SELECTED);
    const all = full ? await queryClient.fetchQuery(callQuery("tickets.list", { view: shown, limit: most })) : rows;
    if (full) setLimit(most);
    if (all.length === most) toast(t("inbox.selectedFirst", { count: most }));
    cursor.select(all.map((row) => row.id));
  };
  const selectAlike = (ids: string[]) => {
    setTyped("");
    setAlike(ids);
    setLimit(Math.max(limit, ids.length));
    cursor.select(ids);
  };
  const exporting = useListCommands(
    cursor,
    () => void selectAll().catch(toast.error),
    () => search.current?.select(),
  );
  const loadMore = useCallback(() => full && setLimit((old) => old * 2), [full, setLimit]);
  const imports = useImportCommands();
  const buttons = (
    <>
      {saved && <SavedViewMenu view={saved} onEdit={() => setTyped(saved.query)} />}
      <NewMail onOpenTicket={cursor.open} />
      <Menu items={[...imports, exporting]} trigger={<IconButton icon={Plus} label={t("imports.title")} />} />
    </>
  );
  const listed = `${formatNumber(rows.length)}${full ? "+" : ""}`;
  return (
    <Split id="inbox" initial={360} min={280} max={640} restMin={488}>
      <Pane>
        <FocusStart />
        <PageHeader title={query ? t("inbox.views.search") : unsearchedTitle} actions={buttons}>
          <span className="text-faint tabular-nums">
            {query || alike || count === undefined ? listed : formatNumber(count)}
          </span>
          {!query && alike && <IconButton size="sm" icon={X} label={t("kit.back")} onClick={() => setAlike(null)} />}
        </PageHeader>
        <Toolbar className="gap-1! px-2">
          <SearchInput
            ref={search}
            keys="/"
            className="flex-1"
            placeholder={t("inbox.search")}
            value={typed}
            onChange={setTyped}
            onKeyDown={({ key }) => {
              if (key === "Escape") setTyped("");
              if (key !== "Enter" && key !== "ArrowDown") return;
              if (typed.trim()) filterBy(typed.trim());
              cursor.open(rows[0]?.id);
              leaveField();
            }}
          />
          <FilterButtons onAdd={(key, value) => filterBy(withFilter(typed.trim() || asQuery, key, value))} />
        </Toolbar>
        {query && <ActiveFilters query={query} saved={saved} onChange={filterBy} />}
        {!query && asQuery === UNCONFIRMED && <Confirming />}
        <Banners hidden={Boolean(query) || view.name === "these"} onSelect={selectAlike} />
        <ErrorNote
          error={list.error}
          onRetry={list.error?.kind === "invalid_input" ? undefined : list.refetch}
          className="m-2"
        />
        {list.data?.length === 0 ? (
          <EmptyState
            icon={query ? SearchX : Inbox}
            title={t(query ? "inbox.noMatch" : "inbox.empty")}
            description={t(query ? "inbox.noMatchHint" : "inbox.emptyHint")}
          />
        ) : (
          <TicketList
            cursor={cursor}
            showsState={shown.name === "all" || shown.name === "search"}
            onEndReached={loadMore}
          />
        )}
        <LastSync />
      </Pane>
      <Detail cursor={cursor} />
    </Split>
  );
}

export default function InboxScreen() {
  const { t } = useTranslation();
  const [params] = useSearchParams();
  const counts = useCall("tickets.counts", null).data;
  const savedViews = useCall("desk.views", null).data;
  if (!counts || (params.saved && !savedViews)) return null;
  if (counts.all === 0) return <FirstRun />;
  const saved = savedViews?.find(({ name }) => name === params.saved);
  if (saved) {
    const { name, query } = saved;
    return <View key={`saved/${name}`} view={{ name: "search", query }} title={name} asQuery={query} saved={saved} />;
  }
  if (params.these) {
    return (
      <View
        key={params.these}
        view={{ name: "these", ids: params.these.split(",") }}
        title={t("inbox.alike")}
        asQuery=""
      />
    );
  }
  if (params.view === "unconfirmed") {
    const view = { name: "search", query: UNCONFIRMED } as const;
    return <View key={UNCONFIRMED} view={view} title={t("filters.is.unconfirmed")} asQuery={UNCONFIRMED} />;
  }
  const view = viewOf(params);
  const title = view.name === "queue" ? shownName("queue", view.queue) : t(`inbox.views.${view.name}`);
  return (
    <View key={JSON.stringify(view)} view={view} title={title} asQuery={queryOf(view)} count={countOf(view, counts)} />
  );
}
