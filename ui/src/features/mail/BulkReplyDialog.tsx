// One reply to many tickets, with each customer's mail to look at before it goes.
import { MessageSquareText } from "lucide-react";
import { type BulkReply, call, type ReplyFile, useAction, useCall } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  Dialog,
  Disclosure,
  ErrorNote,
  Picker,
  TextField,
  toast,
  useDebounced,
  useKept,
} from "@/kit";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { formatLabelled } from "@/locales/format";
import { useDialogFiles } from "./Files";
import { placeholdersHint } from "./sending";

const UNDO_MS = 20_000;

interface Typed {
  text: string;
  files: ReplyFile[];
  finishes: boolean;
}

function Mail({ reply: { number, to, text, problem }, open }: { reply: BulkReply; open: boolean }) {
  const { t } = useTranslation();
  const summary = (
    <>
      <span className="shrink-0 text-faint tabular-nums">#{number}</span>
      <span className="truncate">{to}</span>
      {problem && <Badge tone="warning">{t("mail.leftOut")}</Badge>}
      {problem && <span className="min-w-0 flex-1 truncate text-sm text-warning">{wordFault(problem)}</span>}
    </>
  );
  return (
    <Disclosure open={open} summary={summary}>
      <p className="wrap-anywhere whitespace-pre-wrap pb-2">{text}</p>
    </Disclosure>
  );
}

export default function BulkReplyDialog({
  ids,
  onSent,
  onClose,
}: {
  ids: string[];
  onSent: () => void;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const kept = useKept<Typed>("mail/many");
  const typed = kept.value ?? { text: "", files: [], finishes: false };
  const change = (parts: Partial<Typed>) => kept.set({ ...typed, ...parts });
  const files = useDialogFiles(typed.files, (files) => change({ files }));
  const saved = useCall("drafts.saved_replies", null).data ?? [];
  const text = useDebounced(typed.text);
  // Not kept current, so that a customer who writes meanwhile holds their reply back.
  const preview = useCall("outbox.preview_many", { ids, text }, { staleTime: "static", gcTime: 0 });
  const replies = preview.data ?? [];
  const going = replies.filter(({ problem }) => !problem);
  const send = useAction("outbox.send_many", {
    onSuccess: ({ entry_ids, left_out }) => {
      const undo = async () => {
        const gone = await call("outbox.withdraw_many", { ids: entry_ids });
        kept.set(kept.read() ?? typed);
        if (gone > 0) throw { kind: "already_sent", message: t("mail.alreadyLeft", { count: gone }) };
      };
      const reasons = left_out.flatMap(({ number, problem }) =>
        problem ? formatLabelled(`#${number}`, wordFault(problem)) : [],
      );
      if (reasons.length > 0)
        toast.warning(t("mail.notSent", { count: reasons.length }), reasons.join(t("kit.semicolon")));
      if (entry_ids.length === 0) return;
      toast(t("mail.sendingMany", { count: entry_ids.length }), {
        timeoutMs: UNDO_MS,
        undo,
        undone: t("mail.keptForNextTime"),
      });
      // Those that were left out may still need the text.
      if (left_out.length === 0) kept.set(null);
      onClose();
      onSent();
    },
    onError: () => undefined,
  });
  const isShown = text === typed.text && !preview.isFetching && !preview.error;
  const isReady = isShown && text.trim() !== "" && going.length > 0 && !files.isPending;
  const submit = () => {
    const afterwards = typed.finishes ? "done" : "waiting";
    if (isReady && !send.isPending) send.mutate({ replies, files: typed.files.map(({ id }) => id), afterwards });
  };
  const footer = (
    <>
      <div className="mr-auto self-center">
        <Checkbox label={t("mail.thenDone")} checked={typed.finishes} onChange={(finishes) => change({ finishes })} />
      </div>
      <Button onClick={onClose}>{t("kit.close")}</Button>
      <Button variant="primary" keys="mod+enter" disabled={!isReady} busy={send.isPending} onClick={submit}>
        {t("mail.sendMany", { count: going.length })}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      wide
      keepsInput
      title={t("mail.replyMany")}
      description={t("mail.replyManyHint")}
      {...{ footer, onClose }}
      onSend={submit}
    >
      <TextField
        label={t("mail.text")}
        hint={placeholdersHint()}
        rows={5}
        value={typed.text}
        onChange={(text) => change({ text })}
      />
      <div className="-mt-2 flex items-start gap-1.5">
        <Picker
          placeholder={t("composer.saved")}
          options={saved.map(({ title, text }) => ({ label: title, hint: text, value: text }))}
          onPick={(more) => change({ text: [typed.text.trim(), more].filter(Boolean).join("\n\n") })}
          trigger={
            <Button size="sm" variant="ghost" icon={MessageSquareText}>
              {t("composer.saved")}
            </Button>
          }
        />
        {files.row}
      </div>
      <ErrorNote error={preview.error ?? send.error} />
      <section aria-label={t("mail.preview")} className="shrink-0 rounded-md border bg-sunken px-2 py-1 empty:hidden">
        {replies.map((reply) => (
          <Mail key={reply.id} reply={reply} open={reply === going[0] && text.trim() !== ""} />
        ))}
      </section>
    </Dialog>
  );
}
