// Help with a reply: a model's draft, matching articles and saved replies.
import { BookOpen, MessageSquareText, Plus, Sparkles, Square } from "lucide-react";
import { useRef } from "react";
import { type ReplyDraft, useAction, useCall, useLiveTeam } from "@/api";
import { AiBadge, Badge, Button, IconButton, Picker, toast } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";

export function ReplyHelp({
  id,
  to,
  stored,
  onInsert,
  picking,
  onPicking,
}: {
  id: string;
  to?: string;
  stored?: ReplyDraft;
  onInsert: (text: string, inPlaceOf?: string) => void;
  picking: boolean;
  onPicking: (open: boolean) => void;
}) {
  const { t } = useTranslation();
  const { drafts_replies } = useLiveTeam();
  const former = useRef("");
  const write = useAction("drafts.write", {
    onMutate: () => {
      former.current = stored?.written ?? "";
    },
    onSuccess: ({ text }) => text && onInsert(text, former.current),
    onError: (error) => error.kind === "cancelled" || toast.error(error),
  });
  const cancel = useAction("drafts.cancel");
  const fill = useAction("drafts.fill", { onSuccess: (text) => onInsert(text) });
  const articles = useAction("insights.articles");
  // Each word that anyone types changes this call's topic, so it is kept current only while it is shown.
  const saved = useCall("drafts.saved_replies", null, { enabled: ({ state }) => picking || !state.data }).data ?? [];
  const sources = stored?.sources ?? [];
  const help = drafts_replies
    ? { title: t("composer.draftHint"), icon: Sparkles, run: () => write.mutate({ id }) }
    : { title: t("composer.articles"), icon: BookOpen, run: () => articles.mutate({ id }) };
  useCommands([{ ...help, group: t("inbox.tickets"), keys: "d", disabled: write.isPending }]);
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        icon={help.icon}
        title={help.title}
        busy={write.isPending || articles.isPending}
        onClick={help.run}
      >
        {t(drafts_replies ? "composer.draft" : "composer.articles")}
      </Button>
      {write.isPending && (
        <Button size="sm" variant="ghost" icon={Square} onClick={() => cancel.mutate({ id })}>
          {t("composer.stop")}
        </Button>
      )}
      <Picker
        open={picking}
        onOpenChange={onPicking}
        placeholder={t("composer.saved")}
        onPick={(text) => fill.mutate({ id, text, to })}
        trigger={<IconButton size="sm" icon={MessageSquareText} label={t("composer.saved")} keys="/" />}
        options={saved.map(({ title, text }) => ({ label: title, hint: text, value: text }))}
      />
      <div className="-order-1 flex w-full flex-wrap items-center gap-1.5 px-1 text-faint text-sm empty:hidden">
        {sources.length > 0 && <AiBadge />}
        {sources.map((title) => (
          <Badge key={title} icon={BookOpen} className="max-w-full">
            <span className="truncate">{title}</span>
          </Badge>
        ))}
        {stored?.uncovered && !articles.data?.length && t("composer.uncovered")}
        {articles.data?.map(({ title, text }) => (
          <Button
            key={text}
            size="sm"
            icon={Plus}
            className="max-w-full"
            title={text}
            aria-label={t("composer.insert", { title })}
            onClick={() => onInsert(text)}
          >
            <span className="truncate">{title}</span>
          </Button>
        ))}
      </div>
    </>
  );
}
