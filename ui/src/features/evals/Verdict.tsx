// A comparison's outcome in plain words, wherever it is shown.

import { CircleHelp, TrendingDown, TrendingUp, TriangleAlert } from "lucide-react";
import { type EvalComparison, type EvalSummary, type EvalVerdict, useCall, useLiveTeam } from "@/api";
import { Badge, Note } from "@/kit";
import { usePlacedName } from "@/kit/placement";
import { Link } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { formatCost, formatList, formatNumber } from "@/locales/format";
import { shownNames } from "@/locales/names";

const LOOKS = {
  better: { tone: "success", icon: TrendingUp },
  worse: { tone: "danger", icon: TrendingDown },
  inconclusive: { tone: "neutral", icon: CircleHelp },
} as const;

export function VerdictBadge({ verdict }: { verdict: EvalVerdict }) {
  const { t } = useTranslation();
  return <Badge {...LOOKS[verdict]}>{t(`evals.verdicts.${verdict}`)}</Badge>;
}

/** A verdict says nothing of the cases that it could not compare, so with any it is a warning. */
function lookOf({ verdict, not_compared, broken, unchecked }: EvalComparison) {
  const isDoubtful =
    verdict !== "worse" && (not_compared > 0 || unchecked.length > 0 || (verdict === "inconclusive" && broken > 0));
  return isDoubtful ? ({ tone: "warning", icon: TriangleAlert } as const) : LOOKS[verdict];
}

/** What a comparison fixed and broke, in all and by category. */
export function useComparisonText(): (comparison: EvalComparison) => string[] {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const placedName = usePlacedName();
  return ({ p, by_category, unchecked, ...counts }) => {
    const broken = by_category
      .filter(({ broken }) => broken > 0)
      .map(({ id, broken, compared }) => t("evals.brokenIn", { category: categoryName(id), broken, compared }));
    return [
      t("evals.because", { ...counts, p: p < 0.001 ? p.toExponential(0) : formatNumber(p, 3) }),
      ...(broken.length > 0 ? [t("evals.brokenBy", { categories: formatList(broken) })] : []),
      ...unchecked.map(({ part, from, to, cases }) =>
        t("evals.unchecked", {
          count: cases,
          part: t(`inbox.parts.${part}`),
          from: placedName(part, from),
          to: placedName(part, to),
        }),
      ),
    ];
  };
}

/** What an eval's figures are not about. */
export function useCaveats(): (summary: EvalSummary) => string[] {
  const { t } = useTranslation();
  return ({ sides: [own], untested }) => {
    if (!own) return [];
    const isAll = own.on_device === own.accuracy.of && own.usage.requests === 0;
    const onDevice = t(isAll ? "evals.onlyOnDevice" : "evals.onDevice", { count: own.on_device, of: own.accuracy.of });
    return [
      ...(own.on_device > 0 ? [onDevice] : []),
      ...(untested.length > 0 ? [t("evals.untested", { agents: shownNames("agent", untested) })] : []),
    ];
  };
}

export function Verdict({ summary, linked }: { summary: EvalSummary; linked?: boolean }) {
  const { t } = useTranslation();
  const { currency } = useLiveTeam();
  const comparisonText = useComparisonText();
  const caveats = useCaveats();
  const { id, comparison, cases } = summary;
  if (!comparison) return null;
  const [cost, low, high] =
    comparison.extra_cost?.map((amount) => `${amount < 0 ? "−" : "+"}${formatCost(Math.abs(amount), currency)}`) ?? [];
  const sentences = [
    ...comparisonText(comparison),
    comparison.not_compared > 0 && t("evals.notCompared", { count: comparison.not_compared, cases }),
    comparison.more_cases && t("evals.moreCases", { count: comparison.more_cases }),
    comparison.extra_cost?.some(Boolean) && t("evals.extraCost", { cost, low, high }),
    ...(linked ? caveats(summary) : []),
  ];
  const verdict = t(`evals.verdicts.${comparison.verdict}`);
  const link = linked && (
    <Link to={`/evals/${id}`} className="link py-0.5">
      {t("kit.open")}
    </Link>
  );
  return (
    <Note
      {...lookOf(comparison)}
      title={comparison.not_compared > 0 ? t("evals.partly", { verdict, count: comparison.compared, cases }) : verdict}
      action={link}
      className="shrink-0"
    >
      {sentences.filter(Boolean).join(" ")}
    </Note>
  );
}

/** For publishing: the newest comparison of this very draft with the live version, or a warning that there is none. */
export function LatestVerdict({ teamId }: { teamId: string }) {
  const { t } = useTranslation();
  const summary = useCall("evals.verdict", { id: teamId }, { placeholderData: undefined }).data;
  if (summary === null)
    return (
      <Note
        tone="warning"
        icon={TriangleAlert}
        action={
          <Link to="/evals" className="link py-0.5">
            {t("evals.compare")}
          </Link>
        }
      >
        {t("evals.noVerdict")}
      </Note>
    );
  return summary ? <Verdict linked summary={summary} /> : null;
}
