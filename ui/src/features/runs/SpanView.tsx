// One step of a run, exactly as it happened. JSON stays text, so that no digit is lost.

import { RotateCw } from "lucide-react";
import { useState } from "react";
import { type GuardrailCheck, type Item, type SpanDetail, type TraceSpan, useAction, useSession } from "@/api";
import { Badge, Button, CodeBlock, CopyButton, Note, Pane, Scroller, Section, Segmented, Toolbar } from "@/kit";
import { useNavigate } from "@/kit/route";
import { type TextKey, useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { wordFault, wordOr } from "@/locales/faults";
import { formatDuration } from "@/locales/format";
import { shownName } from "@/locales/names";
import { type Adjusted, describeAdjustments } from "../models/adjustments";
import { ToolBadge, UsageText } from "./marks";

const VERDICT_TONES = { blocked: "danger", masked: "warning", passed: "success" } as const;

function textOf(item: Item): string {
  if (item.type === "call") return `${item.name}(${item.arguments})`;
  if (item.type === "photo") return item.name;
  return item.type === "result" ? item.output : item.text;
}

function Items({ title, items }: { title: string; items: readonly Item[] }) {
  const { t } = useTranslation();
  // A signature is journalled as reasoning with no text.
  const readable = items.filter((item) => item.type !== "reasoning" || item.text);
  return (
    <Section compact title={title}>
      {readable.map((item, position) => (
        <div key={position} className="flex items-start gap-2">
          <span className="w-18 shrink-0 pt-2 text-faint text-sm">{t(`runs.items.${item.type}`)}</span>
          <CodeBlock className="flex-1 p-2!">{textOf(item)}</CodeBlock>
        </div>
      ))}
    </Section>
  );
}

function Text({ title, text }: { title: string; text: string }) {
  return (
    <Section compact title={title} actions={<CopyButton text={text} />}>
      <CodeBlock>{text}</CodeBlock>
    </Section>
  );
}

function Checks({ checks = [] }: { checks?: readonly GuardrailCheck[] }) {
  const { t } = useTranslation();
  return checks.map(({ guardrail, verdict, reason, fault }) => (
    <div key={guardrail} className="flex items-center gap-2">
      <Badge tone={VERDICT_TONES[verdict]}>{t(`runs.verdicts.${verdict}`)}</Badge>
      <span className="font-medium">{shownName("guardrail", guardrail)}</span>
      <span className="text-muted">{wordOr(fault, reason)}</span>
    </div>
  ));
}

function ModelCall({ instructions, items, body, reply }: Extract<SpanDetail, { type: "model" }>) {
  const { t } = useTranslation();
  const [view, setView] = useState<"readable" | "exact">("readable");
  const adjustments = describeAdjustments((reply.dialect as Adjusted | null) ?? {});
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {body && (
          <Segmented
            aria-label={t("runs.spans.model")}
            value={view}
            onChange={setView}
            options={choices("runs", ["readable", "exact"])}
          />
        )}
        <span className="text-faint text-sm">
          {reply.provider} · {reply.snapshot ?? reply.model}
        </span>
        <UsageText usage={reply.usage} />
      </div>
      {adjustments.length > 0 && <Note title={t("runs.adjusted")}>{adjustments.join("\n")}</Note>}
      {reply.prompt_cut && <Note tone="warning">{t("models.cut", { tokens: reply.usage.input_tokens })}</Note>}
      {reply.unfinished && <Note>{t("runs.unfinished")}</Note>}
      {view === "exact" && body ? (
        <Text title={t("runs.exact")} text={body} />
      ) : (
        <>
          {instructions && <Text title={t("runs.instructions")} text={instructions} />}
          <Items title={t("runs.conversation")} items={items} />
        </>
      )}
      <Items title={t("runs.reply")} items={reply.items} />
      {reply.refusal && (
        <Note tone="danger" title={t("errors.refusal")}>
          {reply.refusal}
        </Note>
      )}
    </>
  );
}

function decisionText(approved: boolean | null): TextKey {
  if (approved === null) return "runs.statuses.needs_approval";
  return approved ? "runs.approved" : "runs.toolStatuses.rejected";
}

function Details({ detail }: { detail: SpanDetail }) {
  const { t } = useTranslation();
  switch (detail.type) {
    case "model":
      return <ModelCall {...detail} />;
    case "attempt":
      return (
        <Note
          tone="danger"
          title={
            detail.wait_ms === null ? t("runs.givenUp") : t("runs.retryIn", { time: formatDuration(detail.wait_ms) })
          }
        >
          {wordFault(detail.fault)}
        </Note>
      );
    case "tool":
      return (
        <>
          <Text title={t("runs.arguments")} text={detail.call.arguments} />
          {detail.result && (
            <Section compact title={t("runs.result")} actions={<ToolBadge status={detail.result.status} />}>
              <CodeBlock>{detail.result.output}</CodeBlock>
            </Section>
          )}
          <Checks checks={detail.result?.checks} />
        </>
      );
    case "approval":
      return (
        <>
          <Note>{t(decisionText(detail.approved))}</Note>
          <Text title={t("runs.arguments")} text={detail.question.arguments} />
        </>
      );
    case "handoff":
      return (
        <Items
          title={`${t("runs.crossed")} · ${t(`studio.agent.histories.${detail.history}`)}`}
          items={detail.crossed}
        />
      );
    case "guardrails":
      return (
        <>
          <Checks checks={detail.checks} />
          {detail.masked && <Text title={t("runs.verdicts.masked")} text={detail.masked} />}
        </>
      );
    case "repair":
      return <CodeBlock>{detail.message}</CodeBlock>;
  }
}

export function SpanView({ span, replayable }: { span: TraceSpan; replayable: boolean }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const replay = useAction("runs.replay", { onSuccess: (id) => navigate({ to: `/runs/${id}` }) });
  const mayReplay =
    useSession().user.role !== "support" && replayable && ["model", "attempt"].includes(span.detail.type);
  return (
    <Pane>
      <Toolbar className="pr-2 pl-4">
        <span className="flex-1 truncate font-medium">
          {t(`runs.spans.${span.detail.type}`)} · {shownName("agent", span.agent)}
        </span>
        {mayReplay && (
          <Button
            icon={RotateCw}
            title={t("runs.replayHint")}
            busy={replay.isPending}
            onClick={() => replay.mutate({ id: span.run_id, seq: span.seq })}
          >
            {t("runs.replay")}
          </Button>
        )}
      </Toolbar>
      <Scroller className="flex flex-col gap-4 p-4">
        <Details detail={span.detail} />
      </Scroller>
    </Pane>
  );
}
