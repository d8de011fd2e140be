// Each step of one ticket's triage, the live version's beside the draft's.

import clsx from "clsx";
import type { ReactNode } from "react";
import { type RunKind, type TicketTrial, type TrialSide, useLiveTeam } from "@/api";
import { Badge } from "@/kit";
import { usePlacedName } from "@/kit/placement";
import { Link } from "@/kit/route";
import { useTranslation } from "@/locales";
import { wordFault, wordOr } from "@/locales/faults";
import { formatCost, formatDuration, formatLabelled, formatList, formatVersion } from "@/locales/format";
import { shownName, shownNames } from "@/locales/names";

/** What a side says of a step: the first lines are its answer, by which the sides are compared. */
interface Said {
  answer: string[];
  detail?: string;
}

function useSteps(): Array<[RunKind, (side: TrialSide) => Said]> {
  const { t } = useTranslation();
  const placedName = usePlacedName();
  const placed = ({ placement }: TrialSide, part: "queue" | "priority") =>
    formatLabelled(t(`inbox.parts.${part}`), placedName(part, placement?.[part] ?? null));
  const reply = ({ reply, reply_fault }: TrialSide): Said => {
    if (reply_fault) return { answer: [wordFault(reply_fault)] };
    if (!reply) return { answer: [] };
    if (reply.uncovered) return { answer: [t("studio.test.uncovered")] };
    return { answer: [reply.text], detail: formatList(reply.sources) };
  };
  return [
    [
      "classify",
      (side) => ({
        answer: side.placement ? [placedName("category", side.placement.category)] : [],
        detail: side.placement ? wordOr(side.remark, side.reason) : undefined,
      }),
    ],
    [
      "extract",
      ({ fields, summary }) => ({
        answer: Object.entries(fields).flatMap(([name, value]) =>
          value === null ? [] : [formatLabelled(shownName("field", name), value)],
        ),
        detail: summary,
      }),
    ],
    [
      "route",
      (side) => ({
        answer: side.placement
          ? [placed(side, "queue"), placed(side, "priority"), ...(side.cause ? [t("studio.test.review")] : [])]
          : [],
        detail: [
          side.rules.length > 0 && formatLabelled(t("studio.triage.rules"), shownNames("rule", side.rules)),
          side.cause && side.placement && t(`inbox.causes.${side.cause}`),
        ]
          .filter(Boolean)
          .join("\n"),
      }),
    ],
    ["draft", reply],
  ];
}

function Cell({ kind, side, said, differs }: { kind: RunKind; side: TrialSide; said: Said; differs: boolean }) {
  const { t } = useTranslation();
  const { currency } = useLiveTeam();
  const step = side.steps.find((step) => step.kind === kind);
  const facts = step && [
    formatList(step.models),
    formatDuration(step.latency_ms),
    step.usage.cost !== null && formatCost(step.usage.cost, currency),
  ];
  return (
    <div
      className={clsx("wrap-anywhere flex flex-col gap-1 rounded-md p-2", differs ? "bg-warning-soft" : "bg-sunken")}
    >
      {said.answer.map((line) => (
        <span key={line} className={clsx("whitespace-pre-wrap", kind !== "draft" && "font-medium")}>
          {line}
        </span>
      ))}
      {step?.failure && <span className="text-danger text-sm">{wordOr(step.failure.fault, step.failure.message)}</span>}
      {said.detail && <span className="whitespace-pre-wrap text-muted text-sm">{said.detail}</span>}
      {step ? (
        <Link to={`/runs/${step.run_id}`} className="link mt-auto text-sm">
          {facts?.filter(Boolean).join(" · ")}
        </Link>
      ) : (
        <span className="mt-auto text-muted text-sm">{t("studio.test.unasked")}</span>
      )}
    </div>
  );
}

function Pair({ children }: { children: ReactNode }) {
  return <div className="grid grid-cols-2 gap-1.5">{children}</div>;
}

export function TrialSteps({ trial: { live, draft } }: { trial: TicketTrial }) {
  const { t } = useTranslation();
  const { version } = useLiveTeam();
  const steps = useSteps().filter(
    ([kind]) => kind !== "draft" || [live, draft].some(({ reply, reply_fault }) => reply ?? reply_fault),
  );
  return (
    <>
      <Pair>
        <h3 className="font-semibold">{`${t("studio.liveBadge")} · ${formatVersion(version)}`}</h3>
        <h3 className="font-semibold">{t("evals.draft")}</h3>
      </Pair>
      {steps.map(([kind, read]) => {
        const [ofLive, ofDraft] = [read(live), read(draft)];
        const differs = JSON.stringify(ofLive.answer) !== JSON.stringify(ofDraft.answer);
        return (
          <section key={kind} aria-label={t(`runs.kinds.${kind}`)} className="flex flex-col gap-1">
            <div className="flex h-5 items-center gap-2 font-medium text-faint text-sm">
              {t(`runs.kinds.${kind}`)}
              {differs && <Badge tone="warning">{t("studio.test.differs")}</Badge>}
            </div>
            <Pair>
              <Cell kind={kind} side={live} said={ofLive} differs={false} />
              <Cell kind={kind} side={draft} said={ofDraft} differs={differs} />
            </Pair>
          </section>
        );
      })}
    </>
  );
}
