// Where routing stands, and the next step towards it.

import { CircleStop, Route, ScanEye } from "lucide-react";
import { useAction, useCall } from "@/api";
import { Button, Note } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatPercent } from "@/locales/format";

export function Way() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const categoryName = useCategoryName();
  const routing = useCall("learning.routing", null).data;
  const triage = useAction("learning.triage_waiting");
  if (!routing) return null;
  const { is_proved, confirmations_needed: needed, probation_share: share, stopped, waiting } = routing;
  const opening = (view: string, label: string) => (
    <Button size="sm" onClick={() => navigate({ to: "/inbox", search: { view } })}>
      {label}
    </Button>
  );
  const checks = opening("spot_checks", t("learning.openSpotChecks"));
  const again = (
    <Button size="sm" busy={triage.isPending} onClick={() => triage.mutate(null)}>
      {t("learning.triageAgain")}
    </Button>
  );
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {!is_proved && (
        <Note icon={Route} action={opening("unconfirmed", t("learning.confirm"))}>
          {needed === null ? t("learning.outOfReach") : t("learning.needed", { count: needed })}
        </Note>
      )}
      {waiting > 0 && (
        <Note icon={Route} action={again}>
          {t("learning.waiting", { count: waiting })}
        </Note>
      )}
      {share !== null && (
        <Note icon={ScanEye} action={checks}>
          {share < 1 ? t("learning.probation", { share: formatPercent(share, 0) }) : t("learning.probationOfAll")}
        </Note>
      )}
      {stopped.map(({ id, right }) => (
        <Note key={id} tone="warning" icon={CircleStop} action={checks}>
          {t("learning.stopped", { category: categoryName(id), right: right.count, of: right.of })}
        </Note>
      ))}
    </div>
  );
}
