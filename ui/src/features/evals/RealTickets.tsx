// The draft on real tickets: last week's replayed, or new ones in an experiment.

import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { call, type Impact, useCall, useSession } from "@/api";
import { Button, ErrorNote, PageBody, PageHeader, Pane, Section } from "@/kit";
import { useTranslation } from "@/locales";
import { Changes } from "./Changes";
import { Experiment, PastExperiments } from "./Experiment";

const KEPT_MS = 30 * 60_000;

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
  const { workspace } = useSession();
  const draft = useCall("teams.draft", null).data;
  // It costs requests, so it runs only when asked, and stays for as long as it is about this draft.
  const impact = useQuery({
    queryKey: ["replay", workspace.id, draft?.team_id, draft?.live_version],
    queryFn: () => call("evals.impact", null),
    enabled: false,
    retry: false,
    gcTime: KEPT_MS,
  });
  return (
    <Pane>
      <PageHeader title={t("evals.trial")} />
      <PageBody>
        <Section
          title={t("evals.impact")}
          description={t("evals.impactHint")}
          actions={
            <Button
              icon={History}
              busy={impact.isFetching}
              disabled={!draft}
              onClick={() => impact.refetch({ cancelRefetch: false })}
            >
              {t("evals.replay")}
            </Button>
          }
        >
          <ErrorNote error={impact.error} />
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
