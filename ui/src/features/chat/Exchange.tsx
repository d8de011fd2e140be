// One message and all that came of it.

import {
  Activity,
  ArrowRightLeft,
  LoaderCircle,
  type LucideIcon,
  Pencil,
  RotateCw,
  Shield,
  Wrench,
} from "lucide-react";
import { type ChatExchange, type ChatLine, useAction, useStreamedText } from "@/api";
import { AiBadge, Button, CodeBlock, Disclosure, ErrorNote, IconButton, Markdown, Note } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { shownName } from "@/locales/names";
import { Approvals } from "../runs/Approvals";
import { ToolBadge, UsageText } from "../runs/marks";
import { SentPhoto } from "./Photos";
import { Thumbs } from "./Thumbs";

function Aside({ icon: Icon, spins, children }: { icon: LucideIcon; spins?: boolean; children: string }) {
  return (
    <div className="flex min-h-7 items-center gap-1.5 text-muted">
      <Icon size={14} className={spins ? "animate-spin" : undefined} />
      {children}
    </div>
  );
}

function Line({ line }: { line: ChatLine }) {
  const { t } = useTranslation();
  switch (line.type) {
    case "text":
      return (
        <div className="flex flex-col gap-1 py-1">
          <div className="flex items-center gap-2 font-medium">
            {shownName("agent", line.agent)}
            <AiBadge />
          </div>
          {line.structured ? <CodeBlock>{line.text}</CodeBlock> : <Markdown>{line.text}</Markdown>}
        </div>
      );
    case "tool":
      return (
        <Disclosure
          summary={
            <>
              <Wrench size={14} />
              <span className="font-medium">{shownName("tool", line.name)}</span>
              <code className="truncate font-mono text-faint text-sm">{line.arguments}</code>
              {line.status && line.status !== "ok" && <ToolBadge status={line.status} />}
            </>
          }
        >
          <CodeBlock tabIndex={0} className="max-h-72">
            {`${line.arguments}\n\n${line.output ?? ""}`.trim()}
          </CodeBlock>
        </Disclosure>
      );
    case "handoff":
      return <Aside icon={ArrowRightLeft}>{t("chat.handoff", { agent: shownName("agent", line.to) })}</Aside>;
    case "masked":
      return <Aside icon={Shield}>{t("chat.masked", { name: shownName("guardrail", line.guardrail) })}</Aside>;
    case "prompt_cut":
      return <Note tone="warning">{t("models.cut", { tokens: line.tokens })}</Note>;
    case "earlier":
      return (
        <Note
          tone="warning"
          icon={Wrench}
          title={t(line.output === null ? "chat.earlierUnknown" : "chat.earlier", {
            name: shownName("tool", line.name),
          })}
        >
          <code className="line-clamp-4 font-mono text-sm">{`${line.arguments}\n${line.output ?? ""}`.trim()}</code>
        </Note>
      );
    case "cut_off":
      return <Note tone="warning">{t("chat.cutOff")}</Note>;
    case "empty":
      return <Note tone="warning">{t("chat.empty")}</Note>;
    case "retrying":
      return <Aside icon={RotateCw}>{t("chat.retrying", { message: wordFault(line.fault) })}</Aside>;
  }
}

function Streaming({ exchange: { run_id, replies, agent } }: { exchange: ChatExchange }) {
  const { t } = useTranslation();
  const text = useStreamedText(run_id, replies);
  if (text) return <Line line={{ type: "text", agent, text, structured: text.startsWith("{") }} />;
  return (
    <Aside spins icon={LoaderCircle}>
      {run_id ? t("chat.thinking", { agent: shownName("agent", agent) }) : t("chat.queued")}
    </Aside>
  );
}

export function Exchange({
  exchange,
  onEdit,
  onRetry,
}: {
  exchange: ChatExchange;
  onEdit: () => void;
  onRetry?: () => void;
}) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const resume = useAction("runs.resume");
  const { run_id, status } = exchange;
  const ended = status === "completed" || status === "failed";
  const goOn = run_id && (
    <Button size="sm" onClick={() => resume.mutate({ id: run_id, approve: null, call: null })}>
      {t("runs.resume")}
    </Button>
  );
  return (
    <div className="flex flex-col gap-1">
      <div className="group mb-1 flex items-start justify-end gap-1">
        <IconButton
          size="sm"
          icon={Pencil}
          label={t("chat.edit")}
          className="mt-1 opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
          onClick={onEdit}
        />
        <p className="wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-lg bg-active px-3 py-1.5">
          {exchange.text}
        </p>
      </div>
      <div className="mb-1 flex flex-wrap justify-end gap-2 empty:hidden">
        {exchange.photos.map((photo) => (
          <SentPhoto key={photo.id} photo={photo} />
        ))}
      </div>
      {exchange.photos_unseen && <Note tone="warning">{t("chat.photosUnseen")}</Note>}
      {exchange.lines.map((line, position) => (
        <Line key={position} line={line} />
      ))}
      {status === "running" && <Streaming exchange={exchange} />}
      {status === "interrupted" && (
        <Note tone="warning" action={goOn}>
          {t("chat.interrupted")}
        </Note>
      )}
      {run_id && <Approvals runId={run_id} pending={exchange.pending} />}
      <ErrorNote error={exchange.failure} />
      {status !== "running" && (
        <div className="-ml-1 flex items-center gap-0.5">
          {ended && <Thumbs exchange={exchange} />}
          {onRetry && status !== "needs_approval" && (
            <IconButton size="sm" icon={RotateCw} label={t("kit.retry")} onClick={onRetry} />
          )}
          {run_id && (
            <IconButton
              size="sm"
              icon={Activity}
              label={t("runs.trace")}
              className="mr-1"
              onClick={() => navigate({ to: `/runs/${run_id}` })}
            />
          )}
          <UsageText usage={exchange.usage} />
        </div>
      )}
    </div>
  );
}
