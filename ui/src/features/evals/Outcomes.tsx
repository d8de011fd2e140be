// An eval's cases, with each side's answer beside the other's.

import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { type CaseOutcome, type Check, type EvalReport, type SideOutcome, useAction } from "@/api";
import { Badge, Button, IconButton, Section, Table, Tabs } from "@/kit";
import { usePlacedName } from "@/kit/placement";
import { Link } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { wordOr } from "@/locales/faults";
import { type Cell, inCell } from "./Matrix";
import { sideNames } from "./names";
import { useCheckText } from "./useCheckText";

const PAGE = 100;
const FILTERS = {
  all: () => true,
  failed: ({ sides }: CaseOutcome) => sides[0]?.passed === false,
  fixed: ({ sides }: CaseOutcome) => sides[0]?.passed === true && sides[1]?.passed === false,
  broken: ({ sides }: CaseOutcome) => sides[0]?.passed === false && sides[1]?.passed === true,
  flaky: ({ sides }: CaseOutcome) => sides.some(({ flaky }) => flaky),
  errors: ({ sides }: CaseOutcome) => sides.some(({ trials }) => trials.some(({ result }) => result.error)),
};

const OF_TWO = ["fixed", "broken"];

function PassBadge({ passed }: { passed: boolean | null }) {
  const { t } = useTranslation();
  if (passed === null) return <Badge tone="warning">{t("evals.filters.errors")}</Badge>;
  if (passed) return <Badge tone="success">{t("evals.passed")}</Badge>;
  return <Badge tone="danger">{t("evals.filters.failed")}</Badge>;
}

function Answer({ side: { passed, flaky, category, trials } }: { side: SideOutcome }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const checkText = useCheckText();
  const placedName = usePlacedName();
  const foundName = ({ kind }: Check, found: string) =>
    kind === "queue" || kind === "priority" ? placedName(kind, found) : found || t("kit.none");
  const label = useAction("evals.label");
  const trial = trials.find(({ result }) => !result.error && result.passed === passed) ?? trials[0];
  if (!trial) return null;
  const { id, staff_label, result } = trial;
  const thumb = (good: boolean) => (
    <IconButton
      size="sm"
      icon={good ? ThumbsUp : ThumbsDown}
      label={t(good ? "chat.good" : "chat.bad")}
      aria-pressed={staff_label === good}
      onClick={() => label.mutate({ id, good: staff_label === good ? null : good })}
    />
  );
  return (
    <div className="flex flex-col gap-0.5 py-1">
      <div className="flex flex-wrap items-center gap-1.5">
        <PassBadge passed={passed} />
        {flaky && <Badge tone="warning">{t("evals.flaky")}</Badge>}
        <span className="font-medium">{categoryName(category)}</span>
        {trials
          .flatMap(({ result }) => result.run_ids)
          .map((run, at) => (
            <Link key={run} to={`/runs/${run}`} className="link text-sm">
              {at === 0 ? t("runs.trace") : at + 1}
            </Link>
          ))}
        {result.checks.some(({ check }) => check.kind === "judge") && (
          <>
            {thumb(true)}
            {thumb(false)}
          </>
        )}
      </div>
      <span className="wrap-anywhere line-clamp-3 text-muted text-sm">
        {wordOr(result.fault ?? result.remark, result.error ?? result.output)}
      </span>
      {result.checks
        .filter(({ passed, check }) => !passed && check.kind !== "category")
        .map(({ check, found, fault }) => (
          <span key={checkText(check)} className="wrap-anywhere line-clamp-2 text-danger text-sm">
            {checkText(check)}; {t("evals.got", { found: foundName(check, wordOr(fault, found)) })}
          </span>
        ))}
    </div>
  );
}

export function Outcomes({ report, cell, onClear }: { report: EvalReport; cell?: Cell; onClear: () => void }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const checkText = useCheckText();
  const { outcomes, comparison } = report;
  const [filter, setFilter] = useState<keyof typeof FILTERS>("all");
  const [limit, setLimit] = useState(PAGE);
  const rows = outcomes.filter(cell ? (outcome) => inCell(outcome, cell) : FILTERS[filter]);
  const filters = Object.keys(FILTERS) as Array<keyof typeof FILTERS>;
  const counts = Object.fromEntries(filters.map((name) => [name, outcomes.filter(FILTERS[name]).length]));
  const offered = filters.filter((name) => (counts[name] || name === filter) && (comparison || !OF_TWO.includes(name)));
  const chooser = cell ? (
    <Button onClick={onClear}>
      {categoryName(cell[0])} → {categoryName(cell[1])} · {t("kit.clear")}
    </Button>
  ) : (
    <Tabs value={filter} onChange={setFilter} options={choices("evals.filters", offered)} counts={counts} />
  );
  const asked = ({ case: { body } }: CaseOutcome) => (
    <div className="py-1">
      {body.history && <p className="text-faint text-sm">{t("evals.afterTurns", { count: body.history.length })}</p>}
      <p className="wrap-anywhere line-clamp-3">{body.text}</p>
      <p className="line-clamp-2 text-faint text-sm">{body.checks.map(checkText).join(" · ")}</p>
    </div>
  );
  return (
    <Section title={t("evals.tabs.cases")} actions={chooser}>
      <div className="-mx-3 -mt-4">
        <Table
          label={t("evals.tabs.cases")}
          rows={rows.slice(0, limit)}
          rowKey={(outcome) => outcome.case.id}
          columns={[
            {
              header: t("evals.case"),
              cell: asked,
              className: report.sides.length > 2 ? "w-1/4 align-top" : "w-2/5 align-top",
            },
            ...sideNames(report).map((name, at) => ({
              header: <span className="whitespace-normal">{name}</span>,
              cell: ({ sides }: CaseOutcome) => sides[at] && <Answer side={sides[at]} />,
              className: report.sides.length > 2 ? "w-1/6 align-top" : "w-3/10 align-top",
            })),
          ]}
        />
      </div>
      {rows.length > limit && (
        <Button className="w-fit" onClick={() => setLimit(limit + PAGE)}>
          {t("runs.more")}
        </Button>
      )}
    </Section>
  );
}
