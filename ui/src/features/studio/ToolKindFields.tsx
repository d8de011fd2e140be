// The fields that only one kind of tool has.

import { List } from "lucide-react";
import { useState } from "react";
import { type Team, type Tool, useAction, useCall } from "@/api";
import {
  Button,
  Checkbox,
  ChoiceField,
  Editor,
  Field,
  ListField,
  NumberField,
  PairsField,
  Picker,
  plainOptions,
  TextField,
} from "@/kit";
import { optionsOf } from "@/kit/teamParts";
import { useTranslation } from "@/locales";

interface KindProps {
  id: string;
  team: Team;
  tool: Tool;
  set: (changes: Partial<Tool>) => void;
}

/** Names and values, in which a secret may be named. */
function SecretPairs({ part, tool, set }: KindProps & { part: "headers" | "env" }) {
  const { t } = useTranslation();
  return (
    <PairsField
      label={t(`studio.tool.${part}`)}
      hint={t("studio.tool.pairsHint", { example: "{{ secret.NAME }}" })}
      value={tool[part]}
      onChange={(pairs) => set({ [part]: pairs })}
    />
  );
}

function McpFields(props: KindProps) {
  const { t } = useTranslation();
  const { id, tool, set } = props;
  const [open, setOpen] = useState(false);
  const listed = useAction("tools.mcp_tools", { onSuccess: () => setOpen(true) });
  return (
    <>
      {!tool.url && (
        <TextField
          label={t("studio.tool.command")}
          hint={t("studio.tool.commandHint")}
          value={tool.command}
          onChange={(command) => set({ command: command || null })}
        />
      )}
      {tool.command ? (
        <>
          <ListField rows={2} label={t("studio.tool.args")} value={tool.args} onChange={(args) => set({ args })} />
          <SecretPairs part="env" {...props} />
        </>
      ) : (
        <>
          <TextField label={t("studio.tool.url")} value={tool.url} onChange={(url) => set({ url: url || null })} />
          <SecretPairs part="headers" {...props} />
        </>
      )}
      <div className="flex items-end gap-2">
        <TextField
          label={t("studio.tool.mcpTool")}
          placeholder={id}
          value={tool.tool}
          onChange={(name) => set({ tool: name || null })}
        />
        <Picker
          align="end"
          open={open}
          onOpenChange={(next) => (next ? listed.mutate({ name: id, tool }) : setOpen(false))}
          placeholder={t("kit.search")}
          trigger={
            <Button icon={List} busy={listed.isPending}>
              {t("studio.tool.mcpList")}
            </Button>
          }
          options={(listed.data ?? []).map((value) => ({ value, label: value.name, hint: value.description }))}
          onPick={({ name, description, parameters }) => set({ tool: name, description, parameters })}
        />
      </div>
    </>
  );
}

function HttpFields(props: KindProps) {
  const { t } = useTranslation();
  const { tool, set } = props;
  return (
    <>
      <TextField
        label={t("studio.tool.url")}
        hint={t("studio.tool.urlHint", { example: "{{ order_id }}" })}
        value={tool.url}
        onChange={(url) => set({ url })}
      />
      <ChoiceField
        label={t("studio.tool.method")}
        options={plainOptions(["POST", "GET", "PUT", "PATCH", "DELETE"])}
        value={tool.method ?? "POST"}
        onChange={(method) => set({ method })}
      />
      <SecretPairs part="headers" {...props} />
    </>
  );
}

function ScriptFields({ tool, set }: KindProps) {
  const { t } = useTranslation();
  return (
    <Field label={t("studio.tool.code")} hint={t("studio.tool.codeHint")}>
      <Editor
        label={t("studio.tool.code")}
        language="javascript"
        value={tool.code ?? ""}
        onChange={(code) => set({ code })}
      />
    </Field>
  );
}

function PatternFields({ tool, set }: KindProps) {
  const { t } = useTranslation();
  return <TextField label={t("studio.tool.pattern")} value={tool.pattern} onChange={(pattern) => set({ pattern })} />;
}

function TableFields({ tool, set }: KindProps) {
  const { t } = useTranslation();
  const tables = useCall("tools.tables", null).data ?? [];
  const chosen = tables.find(({ name }) => name === tool.table);
  return (
    <div className="flex gap-3">
      <ChoiceField
        label={t("studio.tool.table")}
        hint={t("studio.tool.tableHint")}
        options={plainOptions(tables.map(({ name }) => name))}
        value={tool.table}
        onChange={(table) => set({ table })}
      />
      <ChoiceField
        label={t("studio.tool.key")}
        options={plainOptions(chosen?.columns ?? [])}
        value={tool.key}
        onChange={(key) => set({ key })}
      />
    </div>
  );
}

function KnowledgeFields({ tool, set }: KindProps) {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        label={t("studio.tool.category")}
        value={tool.category}
        onChange={(category) => set({ category: category || null })}
      />
      <NumberField
        label={t("studio.tool.min_score")}
        hint={t("studio.tool.minScoreHint")}
        value={tool.min_score}
        onChange={(min_score) => set({ min_score })}
      />
      <Checkbox
        label={t("studio.tool.internal")}
        checked={tool.audience === "internal"}
        onChange={(on) => set({ audience: on ? "internal" : "public" })}
      />
    </>
  );
}

function AgentFields({ team, tool, set }: KindProps) {
  const { t } = useTranslation();
  return (
    <ChoiceField
      label={t("runs.agent")}
      options={optionsOf(team, "agents")}
      value={tool.agent}
      onChange={(agent) => set({ agent })}
    />
  );
}

const FIELDS = {
  http: HttpFields,
  script: ScriptFields,
  mcp: McpFields,
  pattern: PatternFields,
  table: TableFields,
  knowledge: KnowledgeFields,
  agent: AgentFields,
};

export function ToolKindFields(props: KindProps) {
  const Fields = FIELDS[props.tool.kind];
  return <Fields {...props} />;
}
