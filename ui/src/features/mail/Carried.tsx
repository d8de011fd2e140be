// Which of a ticket's mails a forward carries.
import type { TicketDetail } from "@/api";
import { Checkbox } from "@/kit";
import { useTranslation } from "@/locales";

/** With several people on a ticket, only what its own customer wrote goes unasked. */
export function carriedAtFirst({ ticket, messages, attachments }: TicketDetail) {
  const own = messages.filter(({ body }) => !body.side && !body.automatic);
  const theirs = own.filter(({ body }) => !body.outgoing && body.address === ticket.sender_address);
  const hasOthers = own.some((message) => !message.body.outgoing && !theirs.includes(message));
  const ids = (hasOthers ? theirs : own).map(({ id }) => id);
  return { messages: ids, files: attachments.filter(({ message_id }) => !message_id || ids.includes(message_id)) };
}

interface Props {
  detail: TicketDetail;
  ids: string[];
  onChange: (ids: string[]) => void;
}

export function Carried({ detail, ids, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <div className="flex max-h-28 shrink-0 flex-col gap-1 overflow-y-auto p-0.5 text-sm">
      {detail.messages.toReversed().map(({ id, body }) => (
        <Checkbox
          key={id}
          checked={ids.includes(id)}
          onChange={(on) => onChange(on ? [...ids, id] : ids.filter((other) => other !== id))}
          label={
            <span className="wrap-anywhere line-clamp-1 text-muted" title={body.text}>
              <span className="mr-2 font-medium text-ink">{body.name ?? body.address ?? t("inbox.unknownSender")}</span>
              {body.text}
            </span>
          }
        />
      ))}
    </div>
  );
}
