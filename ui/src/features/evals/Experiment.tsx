// The draft against the live version on new tickets: starting that, and how it stands.

import { useState } from "react";
import { type ExperimentReport, type PastExperiment, useAction, useCall } from "@/api";
import { ask, Button, Disclosure, Field, Loaded, Section, Select, Slider, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { formatDateTime, formatLabelled, formatPercent } from "@/locales/format";
import { ExperimentFigures } from "./ExperimentFigures";
import { VerdictBadge } from "./Verdict";

const REFRESH_MS = 5000;

function Running({ report }: { report: ExperimentReport }) {
  const { t } = useTranslation();
  const { experiment, candidate, verdict } = report;
  const stop = useAction("experiment.stop");
  const promote = useAction("experiment.promote", {
    onSuccess: (version) => toast(t("studio.published", { version })),
  });
  const askTo = (what: "stop" | "promote", action: { mutate: (input: null) => void }) =>
    ask({
      title: t(`evals.${what}Title`),
      description: t(`evals.${what}Hint`, { count: candidate[0] }),
      confirmLabel: t(`evals.${what}`),
      children: (
        <div>
          <VerdictBadge verdict={verdict} />
        </div>
      ),
      onConfirm: () => action.mutate(null),
    });
  return (
    <>
      <div className="flex items-center gap-2">
        <VerdictBadge verdict={verdict} />
        <span className="flex-1">
          {t(`evals.modes.${experiment.shadow ? "shadow" : "ab"}`)} · {formatPercent(experiment.share)} ·{" "}
          {t("evals.since", { time: formatDateTime(experiment.started_at) })}
        </span>
        <Button onClick={() => askTo("stop", stop)}>{t("evals.stop")}</Button>
        <Button variant={verdict === "better" ? "primary" : "secondary"} onClick={() => askTo("promote", promote)}>
          {t("evals.promote")}
        </Button>
      </div>
      <ExperimentFigures report={report} />
    </>
  );
}

function Setup() {
  const { t } = useTranslation();
  const [mode, setMode] = useState<"shadow" | "ab">("shadow");
  const [percent, setPercent] = useState(50);
  const start = useAction("experiment.start");
  return (
    <div className="flex flex-wrap items-end gap-4">
      <Field label={t("evals.mode")} className="min-w-80 flex-1">
        <Select value={mode} onChange={setMode} options={choices("evals.modes", ["shadow", "ab"])} />
      </Field>
      <Field label={formatLabelled(t("evals.share"), formatPercent(percent / 100))} className="w-52">
        <Slider aria-label={t("evals.share")} min={5} max={100} step={5} value={percent} onChange={setPercent} />
      </Field>
      <Button busy={start.isPending} onClick={() => start.mutate({ shadow: mode === "shadow", share: percent / 100 })}>
        {t("evals.start")}
      </Button>
    </div>
  );
}

export function Experiment() {
  const report = useCall("experiment.get", null, { refetchInterval: REFRESH_MS }).data;
  return report ? <Running report={report} /> : <Setup />;
}

function PastFigures({ id }: { id: string }) {
  return (
    <Loaded query={useCall("experiment.report", { id }, { refetchInterval: REFRESH_MS })}>
      {(report) => (
        <div className="flex flex-col items-stretch gap-2 pb-4">
          <div>
            <VerdictBadge verdict={report.verdict} />
          </div>
          <ExperimentFigures report={report} />
        </div>
      )}
    </Loaded>
  );
}

function Past({ past: { experiment, ended_at }, isNewest }: { past: PastExperiment; isNewest: boolean }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(isNewest);
  const parts = [
    t(`evals.modeNames.${experiment.shadow ? "shadow" : "ab"}`),
    formatPercent(experiment.share),
    `${formatDateTime(experiment.started_at)} – ${formatDateTime(ended_at)}`,
  ];
  return (
    <Disclosure open={open} onToggle={(event) => setOpen(event.currentTarget.open)} summary={parts.join(" · ")}>
      {open && <PastFigures id={experiment.id} />}
    </Disclosure>
  );
}

export function PastExperiments() {
  const { t } = useTranslation();
  const all = useCall("experiment.past", null).data ?? [];
  if (all.length === 0) return null;
  return (
    <Section title={t("evals.past")} description={t("evals.pastHint")}>
      <div>
        {all.map((past, at) => (
          <Past key={past.experiment.id} past={past} isNewest={at === 0} />
        ))}
      </div>
    </Section>
  );
}
