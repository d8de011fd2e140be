// An eval and its sides, named for what they ran.

import type { EvalSummary } from "@/api";
import { t } from "@/locales";
import { formatList, formatVersion } from "@/locales/format";

/** The version, and the models that answered. A provider is named where the sides have several. */
export function sideNames({ plan, sides }: EvalSummary): string[] {
  const providers = new Set(sides.flatMap(({ models }) => models.map(({ provider }) => provider)));
  return plan.sides.map(({ version, model: chosen, options }, at) => {
    const { models = [], on_device = 0 } = sides[at] ?? {};
    const answered = models.map(({ provider, model }) => (providers.size > 1 ? `${model} (${provider})` : model));
    const planned = chosen?.model ?? chosen?.provider ?? options.model;
    const ran = formatList(answered) || (on_device > 0 ? t("evals.device") : planned);
    return [version ? formatVersion(version) : t("evals.draft"), ran].filter(Boolean).join(" · ");
  });
}

export function evalName(summary: EvalSummary): string {
  const [candidate = "", ...others] = sideNames(summary);
  return others.length > 0 ? t("evals.versus", { candidate, other: formatList(others) }) : candidate;
}
