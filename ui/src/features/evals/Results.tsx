// The evals that ran on a dataset.

import { FlaskConical } from "lucide-react";
import { type Dataset, useCall } from "@/api";
import { Badge, EmptyState, Loaded, RateText, Table, Time } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { evalName } from "./names";
import { VerdictBadge } from "./Verdict";

export function Results({ dataset }: { dataset: Dataset }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <Loaded query={useCall("evals.list", { id: dataset.id })}>
      {(evals) =>
        evals.length === 0 ? (
          <EmptyState icon={FlaskConical} title={t("evals.noResults")} description={t("evals.noResultsHint")} />
        ) : (
          <div className="min-h-0 flex-1 overflow-y-auto">
            <Table
              label={t("evals.tabs.results")}
              rows={evals}
              rowKey={({ id }) => id}
              onRowClick={({ id }) => navigate({ to: `/evals/${id}` })}
              columns={[
                {
                  header: t("evals.what"),
                  cell: (summary) => <span title={evalName(summary)}>{evalName(summary)}</span>,
                  className: "w-full max-w-0 truncate",
                },
                { header: t("evals.tabs.cases"), numeric: true, cell: ({ cases }) => cases },
                { header: t("evals.accuracy"), cell: ({ sides: [own] }) => own && <RateText rate={own.accuracy} /> },
                {
                  header: t("evals.verdict"),
                  cell: ({ left, comparison }) =>
                    left > 0 ? (
                      <Badge tone="warning">{t("evals.unfinished", { count: left })}</Badge>
                    ) : (
                      comparison && (
                        <span className="flex gap-1">
                          <VerdictBadge verdict={comparison.verdict} />
                          {comparison.not_compared > 0 && (
                            <Badge tone="warning">
                              {t("evals.notComparedShort", { count: comparison.not_compared })}
                            </Badge>
                          )}
                        </span>
                      )
                    ),
                },
                {
                  header: t("runs.started"),
                  cell: ({ created_at }) => <Time at={created_at} />,
                  className: "whitespace-nowrap text-faint",
                },
              ]}
            />
          </div>
        )
      }
    </Loaded>
  );
}
