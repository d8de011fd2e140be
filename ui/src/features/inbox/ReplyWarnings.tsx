// What a person has to know before a reply goes: whom it reaches, what it rests on, and who else is writing it.
import { CircleAlert, Lock, Users } from "lucide-react";
import { Button, describeError, Note } from "@/kit";
import { useTranslation } from "@/locales";
import type { ReplyDraftState } from "./useReplyDraft";

export function ReplyWarnings({ draft, customers }: { draft: ReplyDraftState; customers: number }) {
  const { t } = useTranslation();
  const internal = draft.stored?.internal_sources ?? [];
  const choices = { both: `${draft.clash}\n\n${draft.text}`, mine: draft.text, theirs: draft.clash };
  return (
    <>
      {customers > 1 && (
        <Note tone="warning" icon={Users} className="text-sm">
          {t("composer.severalCustomers", { count: customers })}
        </Note>
      )}
      {internal.length > 0 && (
        <Note tone="warning" icon={Lock} className="text-sm">
          {t("composer.internal", { titles: internal.join(t("kit.semicolon")) })}
        </Note>
      )}
      {draft.tooLong && (
        <Note tone="danger" icon={CircleAlert} title={t("composer.tooLong")} className="text-sm">
          {describeError(draft.tooLong).detail}
        </Note>
      )}
      {draft.clash && (
        <Note tone="warning" title={t("composer.clash")} className="text-sm">
          <p className="max-h-24 overflow-y-auto">{draft.clash}</p>
          <div className="mt-1.5 flex flex-wrap gap-1.5">
            {(["both", "mine", "theirs"] as const).map((choice) => (
              <Button key={choice} size="sm" onClick={() => draft.settleClash(choices[choice])}>
                {t(`composer.keep.${choice}`)}
              </Button>
            ))}
          </div>
        </Note>
      )}
    </>
  );
}
