// Filtering and sorting by clicks. Each writes into the search what could also be typed there.
import { ArrowUpDown, Bookmark, ListFilter } from "lucide-react";
import { useState } from "react";
import { call, type SavedView, useCall, useLiveTeam } from "@/api";
import { Button, Chip, IconButton, Menu, NameDialog, Picker } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useNavigate } from "@/kit/route";
import { useCategoryOptions } from "@/kit/teamParts";
import { textOr, useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { formatLabelled, formatList } from "@/locales/format";
import { nameOptions } from "@/locales/names";
import { type FilterKey, piecesOf, readTerm, type Term } from "./terms";

type Choices = Partial<Record<FilterKey, Array<{ value: string; label: string; keywords?: string }>>>;

const OFFERED = ["assignee", "priority", "is", "tag", "category", "queue", "created"] as const;

function useChoices(isPicking: boolean): Choices {
  const { t } = useTranslation();
  const members = useCall("members.list", null).data ?? [];
  const tags = useCall("tickets.tags", null, { enabled: isPicking }).data ?? [];
  const queues = nameOptions("queue", useLiveTeam().queues);
  const names = members.map(({ name }) => name).filter((name) => name !== "Me" && name !== "我");
  const people = [
    { value: "me", label: t("filters.me") },
    { value: "none", label: t("inbox.nobody") },
    ...nameOptions("user", names),
  ];
  const days = choices("filters.days", ["today", "yesterday", "7d", "30d"]);
  return {
    assignee: people,
    replier: people,
    solver: people,
    priority: choices("inbox.priorities", ["high", "medium", "low"]),
    is: [
      ...choices("inbox.states", ["open", "waiting", "snoozed", "done"]),
      ...choices("filters.is", ["unread", "unanswered", "overdue", "unconfirmed", "spam"]),
    ],
    tag: tags.map((tag) => ({ value: tag, label: tag })),
    category: useCategoryOptions(),
    queue: queues,
    in: [{ value: "review", label: t("inbox.views.review") }, ...queues],
    created: days,
    solved: days,
  };
}

export function FilterButtons({ onAdd }: { onAdd: (key: FilterKey, value: string) => void }) {
  const { t } = useTranslation();
  const [isPicking, setPicking] = useState(false);
  const all = useChoices(isPicking);
  const options = OFFERED.flatMap((key) =>
    (all[key] ?? []).map(({ value, label, keywords = value }) => ({
      label: formatLabelled(t(`filters.keys.${key}`), label),
      keywords: `${label} ${key}:${value} ${keywords}`,
      value: [key, value] as const,
    })),
  );
  const orders = choices("filters.sort", ["urgent", "due", "newest", "oldest"]);
  useCommands([
    { group: t("inbox.title"), title: t("filters.filter"), icon: ListFilter, keys: "f", run: () => setPicking(true) },
  ]);
  return (
    <div className="flex">
      <Picker
        open={isPicking}
        onOpenChange={setPicking}
        placeholder={t("filters.filter")}
        options={options}
        onPick={([key, value]) => onAdd(key, value)}
        trigger={<IconButton icon={ListFilter} label={t("filters.filter")} keys="f" />}
      />
      <Menu
        items={orders.map(({ value, label }) => ({ title: label, run: () => onAdd("sort", value) }))}
        trigger={<IconButton icon={ArrowUpDown} label={t("filters.keys.sort")} />}
      />
    </div>
  );
}

/** The search's filters in words, and the offer to keep it. `saved` is the view that it began from. */
export function ActiveFilters({
  query,
  saved,
  onChange,
}: {
  query: string;
  saved?: SavedView;
  onChange: (query: string) => void;
}) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [isNaming, setNaming] = useState(false);
  const all = useChoices(false);
  const pieces = piecesOf(query);
  const inWords = ({ key, values, negated }: Term) => {
    const labels = values.map(
      (value) => all[key]?.find((one) => one.value === value)?.label ?? textOr(`filters.${key}.${value}`, value),
    );
    const words = key === "is" ? formatList(labels) : formatLabelled(t(`filters.keys.${key}`), formatList(labels));
    return negated ? t("filters.not", { filter: words }) : words;
  };
  const save = async (name: string) => {
    await call("desk.change_view", { before: saved?.name === name ? saved : null, after: { name, query } });
    onChange("");
    await navigate({ to: "/inbox", search: { saved: name } });
  };
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-1.5 border-b px-2 py-1.5">
      {pieces.map((piece, at) => {
        const term = readTerm(piece);
        return (
          term && <Chip key={at} name={inWords(term)} onRemove={() => onChange(pieces.toSpliced(at, 1).join(" "))} />
        );
      })}
      <Button size="sm" variant="ghost" icon={Bookmark} className="ml-auto" onClick={() => setNaming(true)}>
        {t("filters.save")}
      </Button>
      {isNaming && (
        <NameDialog
          title={t("filters.save")}
          hint={t("filters.saveHint")}
          initial={saved?.name}
          onSubmit={save}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
