// One ticket: what the customer wrote and what happened since, the composer, and the side panel.
import { BookOpen, Check, Paperclip } from "lucide-react";
import { useRef } from "react";
import { type Attachment, pickSavePath, useAction } from "@/api";
import { Button, IconButton, Menu, PageHeader, Pane, Split, toast } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import { formatBytes } from "@/locales/format";
import { OnTicket } from "../colleagues/OnTicket";
import { Composer } from "./Composer";
import { Highlighted } from "./Highlighted";
import { History } from "./History";
import { Messages } from "./Messages";
import { SidePanel } from "./SidePanel";
import type { TicketProps } from "./useActions";

function Attachments({ files }: { files: Attachment[] }) {
  const { t } = useTranslation();
  const save = useAction("tickets.save_attachment", { onSuccess: () => toast(t("kit.saved")) });
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {files.map(({ id, name, size }) => (
        <Button
          key={id}
          size="sm"
          icon={Paperclip}
          title={t("inbox.saveAttachment", { name })}
          onClick={() => pickSavePath(name).then((path) => path && save.mutate({ id, path }))}
        >
          <span className="max-w-60 truncate">{name}</span>{" "}
          <span className="font-normal text-faint">{formatBytes(size)}</span>
        </Button>
      ))}
    </div>
  );
}

export function TicketPane({ detail, actions, onOpen }: TicketProps) {
  const { t } = useTranslation();
  const { ticket, highlights } = detail;
  const article = useRef<HTMLElement>(null);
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
  const buttons = (
    <>
      <Menu items={[actions.retry]} />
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
  return (
    <Pane>
      <PageHeader title={`#${ticket.number}`} actions={buttons}>
        <span className="truncate text-faint text-sm">
          {ticket.origin && [ticket.origin, ticket.external_id].filter(Boolean).join(" · ")}
        </span>
      </PageHeader>
      <Split id="ticket" side="end" initial={280} min={240} max={420} restMin={246}>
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
            <Messages detail={detail} onOpen={onOpen} />
            <Attachments files={detail.attachments} />
            <History detail={detail} />
          </article>
          <OnTicket id={ticket.id} />
          <Composer detail={detail} actions={actions} />
        </Pane>
        <SidePanel detail={detail} actions={actions} onOpen={onOpen} />
      </Split>
    </Pane>
  );
}
