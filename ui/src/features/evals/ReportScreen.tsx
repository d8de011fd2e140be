// What one eval showed.

import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { type EvalReport, useAction, useCall, useIsRunning } from "@/api";
import {
  Button,
  Figure,
  IconButton,
  Loaded,
  Note,
  PageBody,
  PageHeader,
  Pane,
  RateText,
  Scroller,
  Section,
  Table,
} from "@/kit";
import { useNavigate, usePathId } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatNumber } from "@/locales/format";
import { formatRate } from "@/locales/rates";
import { type Cell, Matrix } from "./Matrix";
import { evalName, sideNames } from "./names";
import { Outcomes } from "./Outcomes";
import { RunDialog } from "./RunDialog";
import { Sides } from "./Sides";
import { useCaveats, Verdict } from "./Verdict";

function Remarks({ report }: { report: EvalReport }) {
  const { t } = useTranslation();
  const { id, left, plan, sides, new_snapshots } = report;
  const [again, setAgain] = useState(false);
  const caveats = useCaveats();
  const running = useIsRunning("eval");
  const dataset = useCall("datasets.list", null).data?.find((dataset) => dataset.id === report.dataset_id);
  const resume = useAction("evals.resume");
  const errors = Math.max(...sides.map((side) => side.errors));
  const capped =
    plan.max_cost !== null && sides.reduce((sum, { usage }) => sum + (usage.cost ?? 0), 0) >= plan.max_cost;
  const button = (label: string, run: () => void) =>
    !running && (
      <Button size="sm" onClick={run}>
        {label}
      </Button>
    );
  const goOn = (errors: boolean) => () => resume.mutate({ id, errors, max_cost: capped ? null : plan.max_cost });
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {left > 0 ? (
        <Note tone="warning" action={button(t(capped ? "evals.resumeUncapped" : "evals.resume"), goOn(false))}>
          {t("evals.unfinished", { count: left })}
        </Note>
      ) : (
        <Verdict summary={report} />
      )}
      {caveats(report).map((caveat) => (
        <Note key={caveat} tone="warning">
          {caveat}
        </Note>
      ))}
      {errors > 0 && (
        <Note tone="warning" action={button(t("evals.retryErrors"), goOn(true))}>
          {t("evals.errors", { count: errors })}
        </Note>
      )}
      {new_snapshots.map(([model, old, now]) => (
        <Note key={model + old} tone="warning" action={button(t("evals.again"), () => setAgain(true))}>
          {t("evals.snapshot", { model, old, now })}
        </Note>
      ))}
      {again && dataset && <RunDialog dataset={dataset} onClose={() => setAgain(false)} />}
    </div>
  );
}

function Report({ report }: { report: EvalReport }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const [cell, setCell] = useState<Cell>();
  const own = report.sides.length > 1 ? sideNames(report)[0] : undefined;
  const [agreement, kappa] = report.judge_agreement ?? [];
  const categories = report.sides[0]?.categories ?? [];
  return (
    <PageBody wide>
      <Remarks report={report} />
      <Sides summary={report} />
      {agreement && (
        <Figure
          label={t("evals.agreement")}
          note={t("evals.kappa", { kappa: kappa == null ? "–" : formatNumber(kappa, 2), count: agreement.of })}
        >
          {formatRate(agreement)}
        </Figure>
      )}
      {categories.length > 0 && (
        <div className="grid items-start gap-8 min-[1200px]:grid-cols-2">
          <Section title={t("learning.categories")} description={own}>
            <Scroller className="-mt-4 max-h-96">
              <Table
                label={t("learning.categories")}
                rows={categories}
                rowKey={({ id }) => id}
                columns={[
                  {
                    header: t("inbox.parts.category"),
                    cell: ({ id }) => categoryName(id),
                    className: "max-w-40 truncate pl-0!",
                  },
                  { header: t("learning.precision"), cell: ({ precision }) => <RateText rate={precision} /> },
                  { header: t("learning.recall"), cell: ({ recall }) => formatRate(recall), numeric: true },
                  { header: "F1", numeric: true, cell: ({ f1 }) => formatNumber(f1, 2) },
                ]}
              />
            </Scroller>
          </Section>
          <Matrix
            outcomes={report.outcomes}
            side={own}
            ids={categories.map(({ id }) => id)}
            chosen={cell}
            onChoose={setCell}
          />
        </div>
      )}
      <Outcomes report={report} cell={cell} onClear={() => setCell(undefined)} />
    </PageBody>
  );
}

export default function ReportScreen() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const report = useCall("evals.get", { id: usePathId() });
  return (
    <Pane>
      <PageHeader
        title={report.data && evalName(report.data)}
        actions={<Button onClick={() => navigate({ to: "/studio" })}>{t("studio.title")}</Button>}
      >
        <IconButton
          icon={ArrowLeft}
          label={t("kit.back")}
          className="-order-1 -ml-2"
          onClick={() => navigate({ to: "/evals", search: { dataset: report.data?.dataset_id, tab: "results" } })}
        />
      </PageHeader>
      <Loaded query={report}>{(data) => <Report key={data.id} report={data} />}</Loaded>
    </Pane>
  );
}
