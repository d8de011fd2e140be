// State, category, queue, priority, assignee, snooze and tags, each changed by typing a few letters.

import clsx from "clsx";
import { Check, Plus } from "lucide-react";
import { type Ticket, type TicketChange, useCall, useLiveTeam } from "@/api";
import { Kbd, Picker, type PickerOption } from "@/kit";
import { useMemberName, useMemberOptions } from "@/kit/people";
import { useCategoryName, useCategoryOptions } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatDateTime, formatLabelled, formatList } from "@/locales/format";
import { nameOptions, shownName } from "@/locales/names";
import { PriorityIcon } from "./PriorityIcon";
import { type Actions, PARTS, type Part, PICKERS } from "./useActions";

const HOUR = 3_600_000;

/** A change, or the wish to choose a time. */
type Choice = TicketChange | "later";

function morning(daysAhead: number): number {
  const day = new Date();
  day.setDate(day.getDate() + daysAhead);
  return day.setHours(9, 0, 0, 0);
}

function useOptions({ sharedTags, picking }: Actions): Record<Part, PickerOption<Choice>[]> {
  const { t } = useTranslation();
  const categories = useCategoryOptions();
  const queues = nameOptions("queue", useLiveTeam().queues);
  const members = useMemberOptions();
  const tags = useCall("tickets.tags", null, { enabled: ({ state }) => picking === "tags" || !state.data }).data ?? [];
  const times = [
    ["hour", Date.now() + HOUR],
    ["later", Date.now() + 4 * HOUR],
    ["tomorrow", morning(1)],
    ["week", morning((8 - new Date().getDay()) % 7 || 7)],
    ["none", null],
  ] as const;
  const snoozes: PickerOption<Choice>[] = times.map(([name, until]) => ({
    label: t(`inbox.snooze.${name}`),
    keywords: name,
    hint: until ? formatDateTime(until) : undefined,
    value: { type: "snooze", until },
  }));
  return {
    state: [
      { label: t("inbox.states.open"), keywords: "open", value: { type: "done", done: false } },
      { label: t("inbox.states.waiting"), keywords: "waiting", value: { type: "waiting", waiting: true } },
      { label: t("inbox.states.done"), keywords: "done", value: { type: "done", done: true } },
    ],
    category: categories.map((option) => ({ ...option, value: { type: "category", category: option.value } })),
    queue: queues.map((option) => ({ ...option, value: { type: "queue", queue: option.value } })),
    priority: (["high", "medium", "low"] as const).map((priority) => ({
      label: t(`inbox.priorities.${priority}`),
      keywords: priority,
      icon: <PriorityIcon priority={priority} />,
      value: { type: "priority", priority },
    })),
    // An id would match any letters that are typed.
    assignee_id: [...members, { label: t("inbox.nobody"), value: null, keywords: "" }].map(
      ({ label, value, keywords }) => ({
        label,
        keywords: keywords.replace(value ?? "", ""),
        value: { type: "assign", user_id: value },
      }),
    ),
    snoozed_until: snoozes.toSpliced(-1, 0, { label: t("inbox.snooze.pick"), keywords: "pick", value: "later" }),
    tags: [...new Set([...sharedTags, ...tags])].map((tag) => ({
      label: tag,
      icon: <Check size={14} className={sharedTags.includes(tag) ? "" : "invisible"} />,
      value: { type: "tag", tag, on: !sharedTags.includes(tag) },
    })),
  };
}

/** Words the value of one part of a ticket's handling. */
export function usePartText(): (part: Part, value: unknown) => string {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const memberName = useMemberName();
  return (part, value) => {
    if (part === "assignee_id") return memberName(value as string | null);
    if (part === "snoozed_until") return typeof value === "number" ? formatDateTime(value) : t("inbox.snooze.none");
    if (part === "priority") return t(`inbox.priorities.${value as Ticket["priority"]}`);
    if (part === "state") return t(`inbox.states.${value as Ticket["state"]}`);
    if (part === "tags") return formatList(value as string[]) || t("kit.none");
    if (typeof value !== "string") return t("kit.none");
    return part === "category" ? categoryName(value) : shownName("queue", value);
  };
}

interface PropertiesProps {
  /** Without one, it stands for a selection. */
  ticket?: Ticket;
  actions: Actions;
  /** A row of chips, in place of a column. */
  inline?: boolean;
}

export function Properties({ ticket, actions, inline }: PropertiesProps) {
  const { t } = useTranslation();
  const options = useOptions(actions);
  const partText = usePartText();
  const newTag = (tag: string): PickerOption<Choice> => ({
    label: t("inbox.newTag", { tag }),
    icon: <Plus size={14} />,
    value: { type: "tag", tag, on: true },
  });
  return (
    <div className={inline ? "flex flex-wrap gap-1" : "-mx-2 flex flex-col"}>
      {PARTS.map((part) => {
        const { icon: Icon, keys } = PICKERS[part];
        const label = t(`inbox.parts.${part}`);
        const isSet = part === "tags" ? Boolean(ticket?.tags.length) : Boolean(ticket?.[part]);
        const icon =
          part === "priority" && ticket ? (
            <PriorityIcon priority={ticket.priority} />
          ) : (
            <Icon size={14} className="text-faint" />
          );
        const text = ticket ? partText(part, ticket[part]) : t("kit.choose");
        const trigger = inline ? (
          <button
            type="button"
            aria-label={formatLabelled(label, text)}
            data-hint={keys}
            className="flex h-6 max-w-48 items-center gap-1.5 rounded-md border bg-surface px-1.5 text-sm hover:bg-active aria-expanded:bg-active"
          >
            {icon}
            {isSet && <span className="truncate font-medium">{text}</span>}
          </button>
        ) : (
          <button
            type="button"
            className="flex h-7 shrink-0 items-center gap-2 rounded-md px-2 text-left hover:bg-active aria-expanded:bg-active"
          >
            <span className="w-18 shrink-0 text-faint text-sm">{label}</span>
            {icon}
            <span className={clsx("flex-1 truncate", isSet ? "font-medium" : "text-faint")}>{text}</span>
            <Kbd keys={keys} className="text-faint" />
          </button>
        );
        const pick = (choice: Choice) => {
          if (choice === "later") return actions.setDialog("snooze");
          if (choice.type === "tag")
            return actions.apply(choice, t(choice.on ? "inbox.tagged" : "inbox.untagged", choice));
          return actions.apply(
            choice,
            formatLabelled(label, options[part].find(({ value }) => value === choice)?.label),
          );
        };
        return (
          <Picker
            key={part}
            trigger={trigger}
            placeholder={label}
            options={options[part]}
            ofTyped={part === "tags" ? newTag : undefined}
            onPick={pick}
            open={actions.picking === part}
            onOpenChange={(open) => actions.setPicking(open ? part : null)}
          />
        );
      })}
    </div>
  );
}
