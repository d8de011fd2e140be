// What one row of a view says of its ticket.
import clsx from "clsx";
import {
  AlarmClock,
  Check,
  CircleCheck,
  Hourglass,
  Lightbulb,
  OctagonAlert,
  Sparkles,
  SquareCheck,
} from "lucide-react";
import { memo } from "react";
import type { TicketRow } from "@/api";
import { Badge, Time } from "@/kit";
import { useTranslation } from "@/locales";
import { Due } from "./Due";
import { PriorityIcon } from "./PriorityIcon";

const STATE_ICONS = { waiting: Hourglass, snoozed: AlarmClock, done: CircleCheck, spam: OctagonAlert };

interface RowProps {
  row: TicketRow;
  selected: boolean;
  /** In a list that mixes the states. */
  showsState: boolean;
  category: string;
  assignee: string | undefined;
}

/** A Chinese name is told by its end, and another by its first letters. */
function initialsOf(name: string): string {
  if (/\p{Script=Han}$/u.test(name)) return [...name].at(-1) ?? "";
  const [first = "", ...others] = name.split(/[\s._-]+/);
  const last = others.at(-1);
  return last ? `${[...first][0] ?? ""}${[...last][0] ?? ""}`.toUpperCase() : [...first].slice(0, 2).join("");
}

export const Row = memo(function Row({ row, selected, showsState, category, assignee }: RowProps) {
  const { t } = useTranslation();
  const gist = row.title.startsWith(row.summary.slice(0, 40)) ? "" : row.summary;
  const state = row.aside ? "spam" : row.state;
  const StateIcon = showsState && state !== "open" && STATE_ICONS[state];
  return (
    <>
      <span className="flex w-3.5 flex-col items-center gap-2.5 pt-0.75">
        {selected ? <SquareCheck size={14} className="text-accent-ink" /> : <PriorityIcon priority={row.priority} />}
        {row.unread && (
          <span role="img" aria-label={t("filters.is.unread")} className="size-1.5 rounded-full bg-accent" />
        )}
      </span>
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="flex items-center gap-1.5">
          <span className={clsx("flex-1 truncate", row.unread && "font-semibold", row.done && "text-muted")}>
            {row.title}
          </span>
          {row.has_suggestion && (
            <Lightbulb size={12} role="img" aria-label={t("inbox.suggests")} className="text-ai" />
          )}
          {StateIcon && (
            <StateIcon size={12} role="img" aria-label={t(`inbox.states.${state}`)} className="text-faint" />
          )}
          {row.due_at === null ? (
            <Time at={row.snoozed_until ?? row.created_at} className="shrink-0 text-faint text-xs" />
          ) : (
            <Due at={row.due_at} />
          )}
        </div>
        <div className="flex items-center gap-1">
          <span className="flex-1 truncate text-faint text-sm">
            {[row.sender, gist].filter(Boolean).join(" · ") || `#${row.number}`}
          </span>
          {row.tags.length > 0 && (
            <Badge tone="accent" title={row.tags.join(", ")} className="max-w-20">
              <span className="truncate">{row.tags[0]}</span>
              {row.tags.length > 1 && `+${row.tags.length - 1}`}
            </Badge>
          )}
          {row.status === "new" && <Badge>{t("inbox.untriaged")}</Badge>}
          {row.status !== "new" && category && !row.aside && (
            <Badge
              icon={row.decided_by === "person" ? Check : Sparkles}
              tone={row.status === "needs_review" ? "ai" : "neutral"}
              className="max-w-32"
            >
              <span className="truncate">{category}</span>
            </Badge>
          )}
          {assignee && (
            <span
              role="img"
              aria-label={assignee}
              title={assignee}
              className="flex size-5 shrink-0 items-center justify-center rounded-full border border-line-strong font-medium text-[10px] text-muted"
            >
              {initialsOf(assignee)}
            </span>
          )}
        </div>
      </div>
    </>
  );
});
