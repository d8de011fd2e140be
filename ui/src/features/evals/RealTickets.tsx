// The draft on real tickets: last week's replayed, or new ones in an experiment.

import { History } from "lucide-react";
import { type Impact, useAction } from "@/api";
import { Button, PageBody, PageHeader, Pane, Section } from "@/kit";
import { useTranslation } from "@/locales";
import { Changes } from "./Changes";
import { Experiment, PastExperiments } from "./Experiment";

function Replayed({ replayed, failed, changes, on_device, is_cut }: Impact) {
  const { t } = useTranslation();
  const compared = replayed - failed;
  const caveats = [
    failed > 0 && t("evals.replayFailed", { count: failed }),
    on_device > 0 && t("evals.replayOnDevice", { count: on_device }),
    is_cut && t("evals.replayCut"),
  ];
  return (
    <div className="flex flex-col gap-1">
      <p className="font-medium">{t("evals.moved", { moved: changes.length, count: compared })}</p>
      <p className="text-muted empty:hidden">{caveats.filter(Boolean).join(" ")}</p>
      <Changes changes={changes} />
    </div>
  );
}

export function RealTickets() {
  const { t } = useTranslation();
  const impact = useAction("evals.impact");
  return (
    <Pane>
      <PageHeader title={t("evals.trial")} />
      <PageBody>
        <Section
          title={t("evals.impact")}
          description={t("evals.impactHint")}
          actions={
            <Button icon={History} busy={impact.isPending} onClick={() => impact.mutate(null)}>
              {t("evals.replay")}
            </Button>
          }
        >
          {impact.data && <Replayed {...impact.data} />}
        </Section>
        <Section title={t("evals.experiment")} description={t("evals.experimentHint")}>
          <Experiment />
        </Section>
        <PastExperiments />
      </PageBody>
    </Pane>
  );
}
