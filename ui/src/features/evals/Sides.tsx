// What each side of an eval scored, cost and took.

import { type EvalSummary, type SideFigures, useLiveTeam } from "@/api";
import { RateText, Table } from "@/kit";
import { chartColor } from "@/kit/chart";
import { deferred } from "@/kit/deferred";
import { useTranslation } from "@/locales";
import { formatCost, formatDuration, formatNumber } from "@/locales/format";
import { sideNames } from "./names";
import { VerdictBadge } from "./Verdict";

const Plot = deferred(() => import("./Plot"));

type Row = SideFigures & { at: number };

const ifAnswered = (figure: (row: Row) => string) => (row: Row) => (row.accuracy.of > 0 ? figure(row) : "–");

export function Sides({ summary }: { summary: EvalSummary }) {
  const { t } = useTranslation();
  const { currency } = useLiveTeam();
  const { sides, against_first } = summary;
  const names = sideNames(summary);
  const cost = (amount: number | null) => formatCost(amount, currency);
  const againstFirst = ({ at }: Row) => {
    const comparison = against_first[at - 1];
    return (
      comparison &&
      comparison.compared > 0 && (
        <span className="flex flex-wrap items-center gap-x-1.5 whitespace-nowrap">
          <VerdictBadge verdict={comparison.verdict} />
          <span className="text-faint text-sm">{t("evals.fixedBroken", { ...comparison })}</span>
        </span>
      )
    );
  };
  const named = ({ at }: Row) => (
    <span className="flex items-center gap-2 font-medium">
      {sides.length > 1 && <span className="size-2.5 shrink-0 rounded-full" style={{ background: chartColor(at) }} />}
      <span className="wrap-anywhere">{names[at]}</span>
    </span>
  );
  const spent = ({ usage }: Row) => (
    <span title={t("runs.usage", { input: usage.input_tokens, output: usage.output_tokens })}>{cost(usage.cost)}</span>
  );
  return (
    <div className="@container flex flex-col gap-4">
      <div className="-mx-3 @max-4xl:[&_td]:px-2 @max-4xl:[&_td>span]:whitespace-normal @max-4xl:[&_th]:whitespace-normal @max-4xl:[&_th]:px-2">
        <Table<Row>
          label={t("evals.what")}
          rows={sides.map((side, at) => ({ ...side, at }))}
          rowKey={({ at }) => at}
          columns={[
            { header: t("evals.what"), cell: named, className: "min-w-32 @4xl:w-full" },
            { header: t("evals.accuracy"), cell: ({ accuracy }) => <RateText rate={accuracy} /> },
            ...(sides.length > 2 ? [{ header: t("evals.againstFirst"), cell: againstFirst }] : []),
            { header: t("evals.flaky"), numeric: true, cell: ({ flaky }) => formatNumber(flaky) },
            {
              header: t("evals.latency"),
              numeric: true,
              cell: ifAnswered(({ median_ms }) => formatDuration(median_ms)),
            },
            { header: t("evals.caseCost"), numeric: true, cell: ifAnswered(({ mean_cost }) => cost(mean_cost)) },
            { header: t("evals.totalCost"), numeric: true, cell: spent },
          ]}
        />
      </div>
      {sides.length > 1 && sides.some(({ usage }) => usage.requests > 0) && (
        <div className="grid grid-cols-2 gap-8">
          <Plot
            title={t("evals.byCost")}
            sides={sides}
            measure={({ mean_cost }) => mean_cost}
            format={cost}
            unknown={t("evals.noPrice")}
          />
          <Plot
            title={t("evals.byLatency")}
            sides={sides}
            measure={({ median_ms }) => median_ms}
            format={formatDuration}
          />
        </div>
      )}
    </div>
  );
}
