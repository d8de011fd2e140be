// How a shadow or A/B test stands, while it runs and after it.

import type { Correction, ExperimentReport } from "@/api";
import { Diff, Disclosure, RateText, Table } from "@/kit";
import { usePlacedName } from "@/kit/placement";
import { useTranslation } from "@/locales";
import { formatLabelled, formatNumber } from "@/locales/format";
import { Changes } from "./Changes";
import { useComparisonText } from "./Verdict";

export function ExperimentFigures({ report }: { report: ExperimentReport }) {
  const { t } = useTranslation();
  const placedName = usePlacedName();
  const comparisonText = useComparisonText();
  const { candidate, live, corrections, comparison, changed, changes, failed } = report;
  const rows = [
    [t("evals.candidate"), ...candidate],
    [t("evals.live"), ...live],
  ] as const;
  const wordCorrection = ({ part, from, to }: Correction) =>
    formatLabelled(t(`inbox.parts.${part}`), `${placedName(part, from)} → ${placedName(part, to)}`);
  return (
    <div className="flex flex-col gap-4">
      <Disclosure summary={t("evals.candidateChanges")}>
        <Diff
          label={t("studio.diff")}
          language="yaml"
          before={report.files[0]}
          after={report.files[1]}
          className="max-h-80"
        />
      </Disclosure>
      <Table
        label={t("evals.experiment")}
        rows={rows}
        rowKey={([name]) => name}
        columns={[
          { header: t("runs.version"), cell: ([name]) => name },
          { header: t("learning.tickets"), numeric: true, cell: ([, tickets]) => formatNumber(tickets) },
          { header: t("evals.lookedAt"), numeric: true, cell: ([, , rate]) => formatNumber(rate.of) },
          { header: t("evals.corrected"), cell: ([, , rate]) => <RateText rate={rate} /> },
        ]}
      />
      {failed > 0 && <p className="text-muted">{t("evals.replayFailed", { count: failed })}</p>}
      {corrections.length > 0 && (
        <Table
          label={t("evals.corrections")}
          rows={corrections}
          rowKey={(_, at) => at}
          columns={[
            { header: t("evals.corrections"), cell: wordCorrection, className: "w-full" },
            { header: t("evals.candidate"), numeric: true, cell: ({ candidate }) => formatNumber(candidate) },
            { header: t("evals.live"), numeric: true, cell: ({ live }) => formatNumber(live) },
          ]}
        />
      )}
      {comparison && candidate[0] > 0 && (
        <div className="flex flex-col gap-1">
          <p className="font-medium">{t("evals.shadowMoved", { moved: changed, count: candidate[0] })}</p>
          {comparison.compared > 0 && <p className="text-muted">{comparisonText(comparison).join(" ")}</p>}
          {changed > changes.length && (
            <p className="text-muted">{t("evals.newestShown", { count: changes.length })}</p>
          )}
          <Changes changes={changes} />
        </div>
      )}
    </div>
  );
}
