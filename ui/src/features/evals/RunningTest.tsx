// Beside the sidebar's entry, so that a test on real tickets is not forgotten.
import { type ExperimentReport, useCall } from "@/api";
import { Badge } from "@/kit";
import { useTranslation } from "@/locales";

export function RunningTest() {
  const { t } = useTranslation();
  const past = useCall("experiment.past", null).data ?? [];
  const runningOf = (report?: ExperimentReport | null) =>
    past.some(({ experiment }) => experiment.id === report?.experiment.id) ? undefined : report?.experiment;
  // The report reads every decision, so it is not asked for again until that test is past.
  const running = runningOf(useCall("experiment.get", null, { enabled: ({ state }) => !runningOf(state.data) }).data);
  if (!running) return null;
  return (
    <Badge tone="ai" title={t("evals.isRunning")}>
      {t(`evals.modeNames.${running.shadow ? "shadow" : "ab"}`)}
    </Badge>
  );
}
