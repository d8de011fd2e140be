// What triage decided about a ticket, and why.

import { Check, ScanEye, Sparkles } from "lucide-react";
import { type Ticket, type TicketDetail, useCall } from "@/api";
import { Badge, ErrorNote, LazyInput, leaveField, Note, Section, Time, useDebounced } from "@/kit";
import { Link } from "@/kit/route";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { wordOr } from "@/locales/faults";
import { shownName, shownNames } from "@/locales/names";
import { RunApprovals } from "../runs/Approvals";
import { Order } from "./Order";
import { Properties } from "./Properties";
import type { TicketProps } from "./useActions";

function Reasons({ ticket, onRetry }: { ticket: Ticket; onRetry: () => void }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const { findings, decided_by, predicted, category } = ticket;
  if (!decided_by) return null;
  const byPerson = decided_by === "person";
  const remarks = [
    predicted && predicted !== category && t("inbox.suggested", { category: categoryName(predicted) }),
    findings.second_opinion && t("inbox.secondOpinion", { category: categoryName(findings.second_opinion) }),
    findings.rules?.length && t("inbox.rules", { rules: shownNames("rule", findings.rules) }),
  ];
  return (
    <Section
      compact
      title={t("inbox.why")}
      actions={
        <Badge tone={byPerson ? "success" : "ai"} icon={byPerson ? Check : Sparkles}>
          {t(`inbox.by.${decided_by}`)}
        </Badge>
      }
    >
      {remarks[0] && <p className="text-faint text-sm">{remarks[0]}</p>}
      <p className="wrap-anywhere">{wordOr(findings.reason, ticket.reason)}</p>
      {remarks.slice(1).map((remark) =>
        remark ? (
          <p key={remark} className="text-faint text-sm">
            {remark}
          </p>
        ) : null,
      )}
      {ticket.status === "needs_review" && !ticket.aside && findings.cause && !findings.failure && (
        <Note className="text-sm">{t(`inbox.causes.${findings.cause}`)}</Note>
      )}
      {ticket.spot_check && !byPerson && (
        <Note icon={ScanEye} className="text-sm">
          {t("inbox.spotCheck")}
        </Note>
      )}
      {!byPerson && (
        <ErrorNote error={findings.failure} onRetry={onRetry} className="flex-wrap text-sm *:last:w-full" />
      )}
    </Section>
  );
}

function Similar({ id, onOpen }: { id: string; onOpen: (id: string) => void }) {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  // Finding them reads every confirmed ticket, so it waits until the reader stays.
  const settled = useDebounced(id, 250);
  const similar = useCall("insights.similar", { id: settled }, { placeholderData: undefined }).data;
  if (settled !== id || !similar?.length) return null;
  return (
    <Section compact title={t("inbox.similar")}>
      {similar.map(({ id, ticket_id, text, category }) => (
        <button
          key={id}
          type="button"
          disabled={!ticket_id}
          onClick={() => ticket_id && onOpen(ticket_id)}
          className="-mx-2 rounded-md px-2 py-1 text-left text-sm enabled:hover:bg-active"
        >
          <span className="wrap-anywhere line-clamp-2">{text}</span>
          <span className="text-faint">{categoryName(category)}</span>
        </button>
      ))}
    </Section>
  );
}

export function Findings({ detail, actions, onOpen }: TicketProps) {
  const { t } = useTranslation();
  const { ticket, earlier, runs } = detail;
  const { first_summary } = ticket.findings;
  const summaries = [
    [t("inbox.summary"), first_summary ?? ticket.summary],
    [t("inbox.latest"), first_summary && ticket.summary],
  ];
  const fields = Object.entries(ticket.fields);
  return (
    <>
      {ticket.fields.order_id && <Order id={ticket.fields.order_id} />}
      <Reasons ticket={ticket} onRetry={actions.retry.run} />
      {summaries.map(
        ([title, text]) =>
          text && (
            <Section key={title} compact title={title}>
              <p className="wrap-anywhere">{text}</p>
            </Section>
          ),
      )}
      {fields.length > 0 && (
        <Section compact title={t("inbox.parts.fields")}>
          {fields.map(([name, value]) => {
            const label = shownName("field", name);
            return (
              <div key={ticket.id + name} className="-my-0.5 flex items-center gap-1">
                <span className="w-25 shrink-0 truncate text-faint text-sm" title={label}>
                  {label}
                </span>
                <LazyInput
                  aria-label={label}
                  title={value ?? ""}
                  placeholder="–"
                  value={value ?? ""}
                  className="-mr-2 w-0 flex-1 truncate border-transparent! bg-transparent! font-medium hover:bg-active!"
                  onKeyDown={({ key }) => key === "Enter" && leaveField()}
                  onCommit={(typed) => actions.apply({ type: "field", name, value: typed })}
                />
              </div>
            );
          })}
        </Section>
      )}
      <Similar id={ticket.id} onOpen={onOpen} />
      {earlier.length > 0 && (
        <Section compact title={t("inbox.earlier")}>
          {earlier.map(({ id, title, created_at }) => (
            <button
              key={id}
              type="button"
              onClick={() => onOpen(id)}
              className="-mx-2 flex gap-2 rounded-md px-2 py-1 text-left text-sm hover:bg-active"
            >
              <span className="flex-1 truncate">{title}</span>
              <Time at={created_at} className="text-faint" />
            </button>
          ))}
        </Section>
      )}
      {runs.length > 0 && (
        <Section compact title={t("inbox.traces")}>
          <div className="flex flex-wrap gap-x-3 gap-y-1 text-sm">
            {runs.toReversed().map(({ run_id, kind }) => (
              <Link key={run_id} to={`/runs/${run_id}`} className="link">
                {t(`runs.kinds.${kind}`)}
              </Link>
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

export function WaitingApprovals({ runs }: Pick<TicketDetail, "runs">) {
  return runs.map((run) => run.status === "needs_approval" && <RunApprovals key={run.run_id} runId={run.run_id} />);
}

export function SidePanel(props: TicketProps) {
  const { detail, actions } = props;
  return (
    <div className="flex h-full flex-col gap-4 overflow-y-auto overflow-x-hidden bg-sunken px-4 py-3">
      <WaitingApprovals runs={detail.runs} />
      <Properties ticket={detail.ticket} actions={actions} />
      <Findings {...props} />
    </div>
  );
}
