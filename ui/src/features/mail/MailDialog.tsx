// Writes a new mail, or forwards a ticket. What is typed stays when it is closed.
import { call, type MailText, type ReplyFile, type TicketDetail, useAction } from "@/api";
import { Button, ChoiceField, Dialog, ErrorNote, TextField, toast, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { Carried, carriedAtFirst } from "./Carried";
import { useDialogFiles } from "./Files";
import { askAboutInternal, readAddresses, UNDO_MS, useMailboxes } from "./sending";

interface Typed {
  mailbox?: string;
  to: string;
  cc: string;
  subject: string;
  text: string;
  files: ReplyFile[];
  /** The ids of those that a forward carries. */
  messages?: string[];
}

interface Props {
  /** Absent for a new mail. */
  forwarded?: TicketDetail;
  onOpenTicket: (id: string) => void;
  onClose: () => void;
}

export default function MailDialog({ forwarded, onOpenTicket, onClose }: Props) {
  const { t } = useTranslation();
  const mailboxes = useMailboxes();
  const kept = useKept<Typed>(`mail/${forwarded?.ticket.id ?? "new"}`);
  const subject = forwarded ? `Fwd: ${forwarded.ticket.subject}` : "";
  const carried = forwarded ? carriedAtFirst(forwarded) : { files: [] };
  const typed: Typed = kept.value ?? { to: "", cc: "", subject, text: "", ...carried };
  const change = (parts: Partial<Typed>) => kept.set({ ...typed, ...parts });
  const files = useDialogFiles(typed.files, (files) => change({ files }));
  const mailbox = (mailboxes.find(({ value }) => value === typed.mailbox) ?? mailboxes[0])?.value;
  const send = useAction(forwarded ? "outbox.forward" : "outbox.compose", {
    onError: (error, mail) => {
      const anyway = () => send.mutate({ ...mail, despite_internal: true });
      if (error.kind === "internal_source") askAboutInternal(error.fields.titles, anyway);
    },
    onSuccess: ({ ticket_id, entry_id: id }) => {
      // A new mail's text returns to its ticket's draft, and a forward's to this dialog.
      const undo = () =>
        call("outbox.withdraw", { id }).then(() => {
          if (forwarded && !kept.read()) kept.set(typed);
          onOpenTicket(ticket_id);
        });
      toast(t("composer.sending"), {
        timeoutMs: UNDO_MS,
        undo,
        undone: t(forwarded ? "mail.keptForNextTime" : "mail.notGone"),
      });
      kept.set(null);
      onClose();
    },
  });
  const submit = () => {
    const [to = "", ...others] = readAddresses(typed.to);
    const mail: MailText = {
      id: forwarded?.ticket.id ?? mailbox ?? "",
      to,
      cc: [...others, ...readAddresses(typed.cc)],
      subject: typed.subject,
      text: typed.text,
      files: typed.files.map(({ id }) => id),
      messages: typed.messages,
      despite_internal: false,
    };
    if (!send.isPending && !files.isPending) send.mutate(mail);
  };
  const footer = (
    <>
      <Button onClick={onClose}>{t("kit.close")}</Button>
      <Button variant="primary" keys="mod+enter" busy={send.isPending || files.isPending} onClick={submit}>
        {t("composer.send")}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      wide
      keepsInput
      title={t(forwarded ? "mail.forward" : "mail.new")}
      description={forwarded && t("mail.forwardHint")}
      footer={footer}
      onClose={onClose}
      onSend={submit}
    >
      {!forwarded && mailboxes.length > 1 && (
        <ChoiceField
          label={t("mail.from")}
          options={mailboxes}
          value={mailbox}
          onChange={(mailbox) => change({ mailbox })}
        />
      )}
      <div className="flex gap-3">
        <TextField label={t("mail.to")} value={typed.to} onChange={(to) => change({ to })} />
        <TextField label={t("mail.cc")} value={typed.cc} onChange={(cc) => change({ cc })} />
      </div>
      <TextField label={t("mail.subject")} value={typed.subject} onChange={(subject) => change({ subject })} />
      <TextField
        label={t("mail.text")}
        rows={forwarded ? 5 : 8}
        value={typed.text}
        onChange={(text) => change({ text })}
      />
      {forwarded && (
        <Carried detail={forwarded} ids={typed.messages ?? []} onChange={(messages) => change({ messages })} />
      )}
      {files.row}
      <ErrorNote error={send.error?.kind !== "internal_source" && send.error} />
    </Dialog>
  );
}
