// What was written on a ticket: its one text, or each message of its conversation.
import clsx from "clsx";
import { Split } from "lucide-react";
import { call, type Message, type TicketDetail, useAction } from "@/api";
import { Badge, Disclosure, IconButton, Time, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatLabelled, formatList } from "@/locales/format";
import { OutboxLine } from "../sources/OutboxLine";
import { Attachments } from "./Attachments";
import { Highlighted } from "./Highlighted";

export function Messages({ detail, onOpen }: { detail: TicketDetail; onOpen: (id: string) => void }) {
  const { t } = useTranslation();
  const { ticket, highlights, reply_route, outbox } = detail;
  const split = useAction("tickets.split", {
    onSuccess: (id, { id: original }) => {
      onOpen(id);
      toast(t("inbox.splitDone"), { undo: () => call("tickets.undo", { id }).then(() => onOpen(original)) });
    },
  });
  const { sender_name: name, sender_address: address, body: text, quoted, subject, automatic } = ticket;
  const whole: Message = {
    id: "",
    at: ticket.created_at,
    body: { name, address, text, quoted, subject, automatic, outgoing: false, thread: [] },
  };
  const messages = detail.messages.length > 0 || ticket.outbound ? detail.messages : [whole];
  const attachmentsOf = (message: Message) =>
    detail.attachments.filter(({ message_id }) => (message_id ?? messages[0]?.id) === message.id);
  const first = messages.find(({ body }) => !body.outgoing);
  return (
    <>
      {outbox.map(
        (entry) =>
          entry.state !== "sent" &&
          entry.state !== "clash" && (
            <div key={entry.id} className="rounded-md border p-3">
              <OutboxLine entry={entry} />
            </div>
          ),
      )}
      {messages.toReversed().map((message, at) => {
        const { id, body } = message;
        return (
          <div key={id} className={clsx("flex flex-col gap-2", at > 0 && "border-t pt-3")}>
            <div className="flex flex-wrap items-center gap-x-2 text-faint text-sm">
              <span className="truncate font-medium text-base text-muted">
                {body.name ?? body.address ?? t("inbox.unknownSender")}
              </span>
              <span className="truncate empty:hidden">{body.name && body.address}</span>
              <Time at={message.at} className="shrink-0" />
              {body.side && <Badge tone="warning">{t(body.outgoing ? "mail.forwarded" : "mail.thirdParty")}</Badge>}
              {body.outgoing && !body.side && <Badge tone="accent">{t("composer.reply")}</Badge>}
              {body.automatic && <Badge>{t("inbox.automatic")}</Badge>}
              {!body.outgoing && message !== first && reply_route?.by !== "helpdesk" && (
                <IconButton
                  size="sm"
                  icon={Split}
                  label={t("inbox.split")}
                  className="ml-auto"
                  disabled={split.isPending}
                  onClick={() => split.mutate({ id: ticket.id, message_id: id })}
                />
              )}
            </div>
            {body.copied && (
              <p className="wrap-anywhere -mt-2 text-faint text-sm">
                {formatLabelled(t(body.side && body.outgoing ? "mail.to" : "mail.cc"), formatList(body.copied))}
              </p>
            )}
            <p
              className={clsx(
                "wrap-anywhere cursor-text whitespace-pre-wrap leading-relaxed",
                body.outgoing ? "text-muted" : "text-lg",
              )}
            >
              <Highlighted text={body.text} marks={body.outgoing ? [] : highlights} />
            </p>
            <Attachments files={[...(body.files ?? []), ...attachmentsOf(message)]} />
            {body.quoted && (
              <Disclosure summary={t("inbox.quoted")}>
                <p className="wrap-anywhere whitespace-pre-wrap border-l-2 pl-3 text-muted">{body.quoted}</p>
              </Disclosure>
            )}
          </div>
        );
      })}
    </>
  );
}
