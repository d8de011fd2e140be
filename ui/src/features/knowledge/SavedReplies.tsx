// The replies that staff insert with a slash.
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type TitledText, useAction, useCall } from "@/api";
import { Button, Clash, Confirm, Field, IconButton, Input, PageBody, Section, Textarea, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { placeholdersHint } from "../mail/sending";

export function SavedReplies() {
  const { t } = useTranslation();
  const replies = useCall("drafts.saved_replies", null).data ?? [];
  const [form, setForm] = useState<(TitledText & { before: TitledText | null }) | null>(null);
  const save = useAction("drafts.change_saved_reply", {
    onSuccess: () => setForm(null),
    onError: (error) => error.kind === "stale" || toast.error(error),
  });
  const theirs = replies.find(({ title }) => title === form?.before?.title) ?? null;
  const asText = (reply: TitledText | null) => (reply ? `${reply.title}\n${reply.text}` : "");
  const close = () => {
    setForm(null);
    save.reset();
  };
  const remove = useAction("drafts.change_saved_reply", {
    onSuccess: (_, { before }) =>
      toast(t("kit.removed", { name: before?.title }), {
        undo: () => call("drafts.change_saved_reply", { before: null, after: before }),
      }),
  });
  return (
    <PageBody>
      <Section
        title={t("knowledge.tabs.replies")}
        description={t("knowledge.repliesHint")}
        actions={
          <Button variant="primary" icon={Plus} onClick={() => setForm({ title: "", text: "", before: null })}>
            {t("knowledge.addReply")}
          </Button>
        }
      >
        {replies.map(({ title, text }) => (
          <div key={title + text} className="flex items-center gap-1">
            <div className="min-w-0 flex-1">
              <div className="font-medium">{title}</div>
              <div className="truncate text-muted">{text}</div>
            </div>
            <IconButton
              icon={Pencil}
              label={t("kit.edit")}
              onClick={() => setForm({ title, text, before: { title, text } })}
            />
            <IconButton
              icon={Trash2}
              label={t("kit.remove")}
              onClick={() => remove.mutate({ before: { title, text }, after: null })}
            />
          </div>
        ))}
      </Section>
      {form && (
        <Confirm
          open
          onClose={close}
          title={t("knowledge.tabs.replies")}
          confirmLabel={t("kit.save")}
          onConfirm={() => save.mutate({ before: form.before, after: { title: form.title, text: form.text } })}
        >
          {save.error?.kind === "stale" && (
            <Clash
              theirs={asText(theirs)}
              mine={asText(form)}
              onKeepMine={() => save.mutate({ before: theirs, after: { title: form.title, text: form.text } })}
              onKeepTheirs={close}
            />
          )}
          <Field label={t("knowledge.articleTitle")}>
            <Input value={form.title} onChange={(event) => setForm({ ...form, title: event.target.value })} />
          </Field>
          <Field label={t("knowledge.text")} hint={placeholdersHint()}>
            <Textarea rows={6} value={form.text} onChange={(event) => setForm({ ...form, text: event.target.value })} />
          </Field>
        </Confirm>
      )}
    </PageBody>
  );
}
