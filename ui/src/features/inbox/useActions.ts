// What can be done with the open or selected tickets: one list for the keys, the palette and the buttons.
import {
  AlarmClock,
  Ban,
  Check,
  CircleCheck,
  CircleDot,
  CircleUser,
  Forward,
  Hash,
  Mail,
  Merge,
  OctagonAlert,
  ReplyAll,
  RotateCw,
  Shapes,
  SignalHigh,
  Tag,
} from "lucide-react";
import { useState } from "react";
import { call, invalidate, type TicketChange, type TicketDetail, useAction } from "@/api";
import { toast } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import type { Cursor } from "./useCursor";
import { useMerge } from "./useMerge";

export const PICKERS = {
  state: { keys: "s", icon: CircleDot },
  category: { keys: "c", icon: Shapes },
  queue: { keys: "q", icon: Hash },
  priority: { keys: "p", icon: SignalHigh },
  assignee_id: { keys: "a", icon: CircleUser },
  snoozed_until: { keys: "h", icon: AlarmClock },
  tags: { keys: "t", icon: Tag },
};
export type Part = keyof typeof PICKERS;
export const PARTS = Object.keys(PICKERS) as Part[];
export type Actions = ReturnType<typeof useActions>;

/** What each part of an open ticket is drawn from. */
export interface TicketProps {
  detail: TicketDetail;
  actions: Actions;
  onOpen: (id: string) => void;
}

function finishes(change: TicketChange): boolean {
  return ["accept", "category", "queue", "snooze", "done", "waiting", "spam"].includes(change.type);
}

export function useActions(cursor: Cursor, detail: TicketDetail | undefined) {
  const { t } = useTranslation();
  const [picking, setPicking] = useState<Part | null>(null);
  const [dialog, setDialog] = useState<"snooze" | "forward" | "reply" | null>(null);
  const retry = useAction("tickets.retry");
  const markRead = useAction("tickets.mark_read");
  const merge = useMerge(cursor.open);
  const { targets: ids, id: origin } = cursor;

  async function apply(
    change: TicketChange,
    title: string = t("inbox.changed", { count: ids.length }),
    alsoUndo?: () => Promise<unknown>,
  ): Promise<void> {
    if (finishes(change)) cursor.advance();
    else cursor.holdPlace();
    try {
      const id = await call("tickets.edit", { ids, change });
      const undo = () => Promise.all([call("tickets.undo", { id }), alsoUndo?.()]).then(() => cursor.open(origin));
      toast(title, { undo });
      void invalidate("tickets");
    } catch (error) {
      cursor.open(origin);
      toast.error(error);
    }
  }

  const single = ids.length === 1 && detail?.ticket.id === ids[0] ? detail?.ticket : undefined;
  // A quick key comes before the next ticket's own data, which the list has already.
  const known = single ? [single] : cursor.targetRows;
  const allAre = (holds: (ticket: (typeof known)[number]) => unknown) => known.length > 0 && known.every(holds);
  const isDone = allAre(({ done }) => done);
  const isAside = allAre(({ aside }) => aside);
  const accept = async () => {
    const [id] = ids;
    const seemsUnsorted = ids.length === 1 && ![...known, ...cursor.targetRows].some(({ category }) => category);
    // What was fetched ahead may be from before its triage.
    if (id && seemsUnsorted && !(await call("tickets.get", { id })).ticket.category) setPicking("category");
    else await apply({ type: "accept" }, t("inbox.accepted"));
  };
  const sender = single?.sender_address ?? "";
  const block = (blocked: boolean) => call("desk.block", { sender, blocked });
  const blockSender = () =>
    block(true).then(() => apply({ type: "spam", spam: true }, t("inbox.blocked", { sender }), () => block(false)));
  const keepUnread = () => {
    markRead.mutate({ ids, read: false });
    cursor.advance();
  };
  const isMail = single !== undefined && detail?.reply_route?.by === "mail";
  const group = t("inbox.tickets");
  const disabled = ids.length === 0;
  const commands = {
    accept: {
      group,
      disabled,
      title: t("inbox.accept"),
      icon: Check,
      keys: "1",
      run: () => void accept().catch(toast.error),
    },
    done: {
      group,
      disabled,
      title: t(isDone ? "inbox.reopen" : "inbox.markDone"),
      icon: CircleCheck,
      keys: "e",
      run: () => void apply({ type: "done", done: !isDone }),
    },
    spam: {
      group,
      disabled,
      title: t(isAside ? "inbox.notSpam" : "inbox.markSpam"),
      icon: OctagonAlert,
      keys: "!",
      run: () => void apply({ type: "spam", spam: !isAside }),
    },
    block: {
      group,
      disabled: !sender,
      title: t("inbox.block"),
      icon: Ban,
      run: () => void blockSender().catch(toast.error),
    },
    unread: { group, disabled, title: t("inbox.markUnread"), icon: Mail, keys: "u", run: keepUnread },
    forward: {
      group,
      disabled: !isMail,
      title: t("mail.forward"),
      icon: Forward,
      keys: "shift+f",
      run: () => setDialog("forward"),
    },
    replyMany: {
      group,
      disabled: ids.length < 2,
      title: t("mail.replyMany"),
      icon: ReplyAll,
      keys: "r",
      run: () => setDialog("reply"),
    },
    merge: { group, disabled: ids.length < 2, title: t("inbox.merge"), icon: Merge, run: () => merge(ids) },
    retry: {
      group,
      disabled: disabled || single?.decided_by === "person",
      title: t("inbox.retriage"),
      icon: RotateCw,
      run: () => retry.mutate({ ids }),
    },
  };
  const pickers = PARTS.map((part) => ({
    ...PICKERS[part],
    group,
    disabled,
    title: t("inbox.change", { part: t(`inbox.parts.${part}`).toLowerCase() }),
    run: () => setPicking(part),
  }));
  useCommands([...Object.values(commands), ...pickers]);
  return {
    ...commands,
    apply,
    /** The tags that every one of them has. */
    sharedTags: known[0]?.tags.filter((tag) => allAre(({ tags }) => tags.includes(tag))) ?? [],
    goBack: () => cursor.open(origin),
    moveOn: () => cursor.advanceFrom(origin),
    picking,
    setPicking,
    dialog,
    setDialog,
  };
}
