// Every run that this user may see, newest first.

import { Activity } from "lucide-react";
import { useState } from "react";
import { type RunKind, type RunRow, useCall, useLiveTeam } from "@/api";
import { Button, type Column, EmptyState, Loaded, PageHeader, Pane, Select, Table, Time, Toolbar } from "@/kit";
import { useNavigate, useSearchParams } from "@/kit/route";
import { useAgentOptions } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { formatCost, formatDuration, formatNumber } from "@/locales/format";
import { shownName } from "@/locales/names";
import { RUN_STATUSES, StatusBadge } from "./marks";

const PAGE = 100;
const KINDS: RunKind[] = ["chat", "classify", "extract", "route", "draft", "eval", "replay", "summary"];

export default function RunsScreen() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { currency } = useLiveTeam();
  const [params, setParams] = useSearchParams();
  const [limit, setLimit] = useState(PAGE);
  const filter = {
    kind: KINDS.find((kind) => kind === params.kind),
    status: RUN_STATUSES.find((status) => status === params.status),
    agent: params.agent,
    version: Number(params.version) || undefined,
  };
  const runs = useCall("runs.list", { ...filter, limit });
  const options = {
    kind: choices("runs.kinds", KINDS),
    status: choices("runs.statuses", RUN_STATUSES),
    agent: useAgentOptions(),
    version: (useCall("teams.versions", null).data ?? []).map(({ number }) => ({
      value: String(number),
      label: `v${number}`,
    })),
  };
  const columns: Column<RunRow>[] = [
    { header: t("runs.status"), cell: (run) => <StatusBadge status={run.status} /> },
    { header: t("runs.input"), cell: (run) => run.opening, className: "w-full max-w-0 truncate" },
    { header: t("runs.kind"), cell: (run) => t(`runs.kinds.${run.kind}`), className: "whitespace-nowrap text-muted" },
    {
      header: t("runs.agent"),
      cell: (run) => shownName("agent", run.agent_name),
      className: "whitespace-nowrap text-muted",
    },
    { header: t("runs.version"), cell: (run) => (run.version ? `v${run.version}` : "–"), className: "text-muted" },
    {
      header: t("runs.tokens"),
      numeric: true,
      cell: ({ usage }) => formatNumber(usage.input_tokens + usage.output_tokens),
    },
    {
      header: t("runs.cost"),
      numeric: true,
      cell: ({ usage }) => formatCost(usage.cost, currency),
      className: "whitespace-nowrap text-muted",
    },
    {
      header: t("runs.duration"),
      numeric: true,
      cell: (run) => formatDuration(run.updated_at - run.started_at),
      className: "whitespace-nowrap",
    },
    {
      header: t("runs.started"),
      cell: (run) => <Time at={run.started_at} />,
      className: "whitespace-nowrap text-faint",
    },
  ];
  const filtered = Object.values(filter).some(Boolean);
  return (
    <Pane>
      <PageHeader title={t("runs.title")} />
      <Toolbar>
        {(["kind", "status", "agent", "version"] as const).map((name) => (
          <Select
            key={name}
            aria-label={t(`runs.${name}`)}
            className="w-40"
            value={params[name] ?? ""}
            onChange={(value) => setParams({ [name]: value })}
            options={[{ value: "", label: t("runs.any", { what: t(`runs.${name}`) }) }, ...options[name]]}
          />
        ))}
      </Toolbar>
      <Loaded query={runs}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState
              icon={Activity}
              title={t(filtered ? "runs.noMatch" : "runs.empty")}
              description={t("runs.emptyHint")}
            />
          ) : (
            <div className="min-h-0 flex-1 overflow-y-auto">
              <Table
                label={t("runs.title")}
                columns={columns}
                rows={rows}
                rowKey={(run) => run.run_id}
                onRowClick={(run) => navigate({ to: `/runs/${run.run_id}` })}
              />
              {rows.length >= limit && (
                <Button className="m-3" onClick={() => setLimit(limit + PAGE)}>
                  {t("runs.more")}
                </Button>
              )}
            </div>
          )
        }
      </Loaded>
    </Pane>
  );
}
