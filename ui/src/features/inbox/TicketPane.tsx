// One ticket: what the customer wrote and what happened since, the composer, and the side panel.
import { BookOpen, Check } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { call, type TicketDetail } from "@/api";
import { Button, IconButton, Menu, PageHeader, Pane, Split, useNarrowWindow } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import { OnTicket } from "../colleagues/OnTicket";
import { Composer } from "./Composer";
import { Due } from "./Due";
import { Highlighted } from "./Highlighted";
import { History } from "./History";
import { Messages } from "./Messages";
import { Properties } from "./Properties";
import { Findings, SidePanel, WaitingApprovals } from "./SidePanel";
import { TicketNotes } from "./TicketNotes";
import type { TicketProps } from "./useActions";

const READ_AFTER_MS = 1000;

/** Passing over a ticket does not read it. */
function useReading({ ticket: { id, unread }, messages }: TicketDetail): void {
  const markRead = useEffectEvent(() => {
    if (unread && !document.hidden) call("tickets.mark_read", { ids: [id], read: true }).catch(() => undefined);
  });
  useEffect(() => {
    const timer = setTimeout(markRead, READ_AFTER_MS);
    return () => clearTimeout(timer);
  }, [id, messages.length]);
}

export function TicketPane({ detail, actions, onOpen }: TicketProps) {
  const { t } = useTranslation();
  const { ticket, highlights } = detail;
  const article = useRef<HTMLElement>(null);
  const isNarrow = useNarrowWindow();
  useReading(detail);
  useCommands([
    {
      group: t("inbox.tickets"),
      title: t("inbox.read"),
      icon: BookOpen,
      keys: "enter",
      keyOnly: true,
      run: () => article.current?.focus(),
    },
  ]);
  const confirmed = ticket.confirmed_at !== null;
  const isMessageId =
    (detail.messages.length > 0 || /\.(eml|mbox)$/i.test(ticket.origin)) && ticket.external_id?.includes("@");
  const buttons = (
    <>
      {detail.due_at !== null && <Due at={detail.due_at} />}
      <Menu
        items={[actions.forward, actions.unread, actions.retry, { ...actions.spam, separated: true }, actions.block]}
      />
      <IconButton
        icon={actions.done.icon}
        label={actions.done.title}
        keys="e"
        aria-pressed={ticket.done}
        onClick={actions.done.run}
      />
      <Button variant={confirmed ? "secondary" : "primary"} icon={Check} keys="1" onClick={actions.accept.run}>
        {t(confirmed ? "inbox.accepted" : "inbox.accept")}
      </Button>
    </>
  );
  const conversation = (
    <Pane key={ticket.id}>
      <article
        ref={article}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-6 py-5 focus-visible:outline-1"
        onKeyDown={(event) => event.key.startsWith("Arrow") && event.stopPropagation()}
      >
        {ticket.subject && (
          <h2 className="wrap-anywhere font-semibold text-xl">
            <Highlighted text={ticket.subject} marks={highlights} />
          </h2>
        )}
        {isNarrow && <WaitingApprovals runs={detail.runs} />}
        <TicketNotes ticket={ticket} actions={actions} />
        <Messages detail={detail} onOpen={onOpen} />
        <History detail={detail} />
        {isNarrow && (
          <div className="flex flex-col gap-4 border-t pt-3 empty:hidden">
            <Findings detail={detail} actions={actions} onOpen={onOpen} />
          </div>
        )}
      </article>
      <OnTicket id={ticket.id} />
      <Composer detail={detail} actions={actions} />
    </Pane>
  );
  return (
    <Pane>
      <PageHeader title={`#${ticket.number}`} actions={buttons}>
        <span className="min-w-0 flex-1 truncate text-faint text-sm">
          {ticket.origin && [ticket.origin, !isMessageId && ticket.external_id].filter(Boolean).join(" · ")}
        </span>
      </PageHeader>
      {isNarrow ? (
        <>
          <div className="shrink-0 border-b bg-sunken px-3 py-2">
            <Properties inline ticket={ticket} actions={actions} />
          </div>
          {conversation}
        </>
      ) : (
        <Split id="ticket" side="end" initial={280} min={240} max={420} restMin={246}>
          {conversation}
          <SidePanel detail={detail} actions={actions} onOpen={onOpen} />
        </Split>
      )}
    </Pane>
  );
}
