// A dataset's cases.

import { Database } from "lucide-react";
import { useState } from "react";
import { type CaseBody, type Dataset, type StoredCase, useCall } from "@/api";
import { Badge, EmptyState, Loaded, VirtualList } from "@/kit";
import { useTranslation } from "@/locales";
import { CaseDialog } from "./CaseDialog";
import { useCheckText } from "./useCheckText";

export function Cases({ dataset }: { dataset: Dataset }) {
  const { t } = useTranslation();
  const checkText = useCheckText();
  const [edited, setEdited] = useState<StoredCase<CaseBody>>();
  return (
    <>
      <Loaded query={useCall("datasets.cases", { id: dataset.id })}>
        {(cases) =>
          cases.length === 0 ? (
            <EmptyState icon={Database} title={t("evals.noCases")} description={t("evals.noCasesHint")} />
          ) : (
            <VirtualList items={cases} itemKey={({ id }) => id} rowHeight={32}>
              {(stored) => (
                <button
                  type="button"
                  onClick={() => setEdited(stored)}
                  className="flex size-full items-center gap-4 border-b px-4 text-left hover:bg-hover"
                >
                  <span className="flex-1 truncate">{stored.body.text}</span>
                  {stored.body.history && <Badge>{t("evals.afterTurns", { count: stored.body.history.length })}</Badge>}
                  <span className="w-1/4 max-w-56 truncate text-muted">
                    {stored.body.checks.map(checkText).join(" · ")}
                  </span>
                  <span className="w-20 text-right">
                    <Badge>{t(`evals.splits.${stored.split}`)}</Badge>
                  </span>
                </button>
              )}
            </VirtualList>
          )
        }
      </Loaded>
      {edited && <CaseDialog dataset={dataset} stored={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
