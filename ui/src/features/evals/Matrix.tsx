// What staff said against what the candidate said.

import clsx from "clsx";
import type { CaseOutcome } from "@/api";
import { Section } from "@/kit";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";

export type Cell = [expected: string, given: string];

export const inCell = ({ expected, sides }: CaseOutcome, cell: Cell): boolean =>
  expected === cell[0] && sides[0]?.category === cell[1];

export function Matrix({
  outcomes,
  side,
  ids,
  chosen,
  onChoose,
}: {
  outcomes: CaseOutcome[];
  /** Whose answers they are, where the eval has several sides. */
  side?: string;
  ids: string[];
  chosen?: Cell;
  onChoose: (cell: Cell) => void;
}) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const counts = new Map<string, number>();
  for (const { expected, sides } of outcomes) {
    const key = JSON.stringify([expected, sides[0]?.category]);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const cell = (expected: string, given: string) => {
    const count = counts.get(JSON.stringify([expected, given]));
    if (!count) return <span className="text-faint">·</span>;
    return (
      <button
        type="button"
        aria-label={`${categoryName(expected)} → ${categoryName(given)}: ${count}`}
        aria-pressed={chosen?.[0] === expected && chosen[1] === given}
        onClick={() => onChoose([expected, given])}
        className={clsx(
          "h-7 w-full min-w-8 rounded-sm font-medium outline-accent aria-pressed:outline-2",
          expected === given ? "bg-success-soft text-success" : "bg-danger-soft text-danger",
        )}
      >
        {count}
      </button>
    );
  };
  return (
    <Section title={t("evals.matrix")} description={side}>
      <div className="-mt-3 max-h-96 overflow-auto">
        <table className="w-full border-separate border-spacing-0.5 text-center tabular-nums">
          <thead>
            <tr>
              <td />
              {ids.map((id) => (
                <th
                  key={id}
                  title={categoryName(id)}
                  className="h-7 max-w-16 truncate px-1 font-medium text-faint text-sm"
                >
                  {categoryName(id)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ids.map((expected) => (
              <tr key={expected}>
                <th className="h-7 max-w-32 truncate pr-2 text-left font-normal">{categoryName(expected)}</th>
                {ids.map((given) => (
                  <td key={given}>{cell(expected, given)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-faint text-sm">{t("evals.matrixHint")}</p>
    </Section>
  );
}
