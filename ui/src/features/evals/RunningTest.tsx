// Beside the sidebar's entry, so that a test on real tickets is not forgotten.
import { useCall } from "@/api";
import { Badge } from "@/kit";
import { useTranslation } from "@/locales";

export function RunningTest() {
  const { t } = useTranslation();
  const running = useCall("experiment.get", null).data?.experiment;
  if (!running) return null;
  return (
    <Badge tone="ai" title={t("evals.isRunning")}>
      {t(`evals.modeNames.${running.shadow ? "shadow" : "ab"}`)}
    </Badge>
  );
}
