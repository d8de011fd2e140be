import { Trash2 } from "lucide-react";
import { type Article, call, invalidate, useAction } from "@/api";
import { Button, Checkbox, Field, IconButton, Input, Note, Textarea, toast, useKept } from "@/kit";
import { useTranslation } from "@/locales";

export function ArticleForm({ saved, onOpen }: { saved: Article; onOpen: (id: string | undefined) => void }) {
  const { t } = useTranslation();
  const unsaved = useKept<Article>(`article/${saved.id}`);
  const article = unsaved.value ?? saved;
  const set = (changes: Partial<Article>) => unsaved.set({ ...article, ...changes });
  const save = useAction("knowledge.save", {
    onSuccess: async (id, sent) => {
      await invalidate("knowledge");
      const now = unsaved.read();
      const typedSince = now && sent.id && JSON.stringify(now) !== JSON.stringify(sent);
      unsaved.set(typedSince ? { ...now, revision: sent.revision + 1 } : null);
      toast(t(saved.id && !sent.id ? "knowledge.savedAnew" : "kit.saved"));
      onOpen(id);
    },
    onError: (error, sent) => {
      if (error.kind !== "not_found") return toast.error(error);
      save.mutate({ ...sent, id: "" });
    },
  });
  const isOvertaken = article.revision < saved.revision && !save.isPending;
  const choices = (
    <>
      <Button size="sm" onClick={() => set({ revision: saved.revision, internal: article.internal || saved.internal })}>
        {t("composer.keep.mine")}
      </Button>
      <Button size="sm" onClick={() => unsaved.set(null)}>
        {t("composer.keep.theirs")}
      </Button>
    </>
  );
  const remove = useAction("knowledge.delete", {
    onSuccess: () => {
      toast(t("knowledge.deleted"), { undo: () => call("knowledge.save", { ...saved, id: "" }) });
      onOpen(undefined);
    },
  });
  return (
    <div className="flex h-full flex-col gap-4 p-4">
      {isOvertaken && (
        <Note tone="warning" title={t("knowledge.overtaken")} action={choices}>
          <p className="max-h-32 overflow-y-auto">{`${saved.title}\n${saved.text}`}</p>
        </Note>
      )}
      <div className="flex gap-3">
        <Field label={t("knowledge.articleTitle")} className="flex-1">
          <Input value={article.title} onChange={(event) => set({ title: event.target.value })} />
        </Field>
        <Field label={t("knowledge.category")} className="w-48">
          <Input value={article.category ?? ""} onChange={(event) => set({ category: event.target.value })} />
        </Field>
      </div>
      <Field
        label={t("knowledge.text")}
        className="min-h-0 flex-1"
        hint={saved.path && t("knowledge.fromFile", { path: saved.path })}
      >
        <Textarea
          className="flex-1 resize-none! leading-relaxed"
          value={article.text}
          onChange={(event) => set({ text: event.target.value })}
        />
      </Field>
      <div className="flex items-center gap-2">
        <div className="flex-1">
          <Checkbox
            label={t("knowledge.internalHint")}
            checked={article.internal}
            onChange={(internal) => set({ internal })}
          />
        </div>
        {saved.id && (
          <IconButton icon={Trash2} label={t("kit.delete")} onClick={() => remove.mutate({ ids: [saved.id] })} />
        )}
        <Button
          variant="primary"
          busy={save.isPending}
          disabled={article === saved || isOvertaken}
          onClick={() => save.mutate(article)}
        >
          {t("kit.save")}
        </Button>
      </div>
    </div>
  );
}
