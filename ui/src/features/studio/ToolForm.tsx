// What every kind of tool has, around its own fields and a way to try it.

import type { Team, Tool, ToolKind } from "@/api";
import { Checkbox, ChipsField, ChoiceField, JsonField, NumberField, TextField } from "@/kit";
import { roleChoices } from "@/kit/roles";
import { optionsOf } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { ToolKindFields } from "./ToolKindFields";
import { ToolTrial } from "./ToolTrial";
import type { Draft } from "./useDraft";
import { useKindSwitch } from "./useKindSwitch";

const KINDS: ToolKind[] = ["http", "script", "mcp", "pattern", "table", "knowledge", "agent"];
/** The other kinds take one fixed argument, or an agent's input. */
const KINDS_WITH_PARAMETERS: ToolKind[] = ["http", "script", "mcp"];

export function ToolForm({ draft, team, id }: { draft: Draft; team: Team; id: string }) {
  const { t } = useTranslation();
  const tool = team.tools?.[id] ?? { kind: "http" };
  const replace = (next: Tool) => draft.change((team) => Object.assign(team.tools ?? {}, { [id]: next }));
  const set = (changes: Partial<Tool>) => replace({ ...tool, ...changes });
  const switched = useKindSwitch<Tool>(`tools/${id}`);
  const { description, needs_approval, roles, output_guardrails, max_calls } = tool;
  const changeKind = (kind = tool.kind) => {
    if (kind === tool.kind) return;
    replace(switched(tool, { kind, description, needs_approval, roles, output_guardrails, max_calls }));
  };
  return (
    <>
      <ChoiceField
        label={t("studio.tool.kind")}
        value={tool.kind}
        options={choices("studio.tool.kinds", KINDS)}
        onChange={changeKind}
      />
      <TextField
        rows={2}
        label={t("studio.agent.description")}
        hint={t("studio.tool.descriptionHint")}
        value={description}
        onChange={(description) => set({ description })}
      />
      <ToolKindFields id={id} team={team} tool={tool} set={set} />
      {KINDS_WITH_PARAMETERS.includes(tool.kind) && (
        <JsonField
          key={tool.kind + tool.tool}
          name={`tools/${id}/parameters`}
          label={t("studio.tool.parameters")}
          value={tool.parameters}
          onChange={(parameters) => set({ parameters })}
        />
      )}
      {(["needs_approval", "idempotent"] as const).map((flag) => (
        <Checkbox
          key={flag}
          label={t(`studio.tool.${flag}`)}
          checked={tool[flag] ?? false}
          onChange={(on) => set({ [flag]: on })}
        />
      ))}
      <ChipsField
        label={t("studio.tool.roles")}
        value={roles}
        onChange={(roles) => set({ roles: roles.length > 0 ? roles : null })}
        options={roleChoices()}
      />
      <ChipsField
        label={t("studio.tool.guardrails")}
        options={optionsOf(team, "guardrails")}
        value={output_guardrails}
        onChange={(output_guardrails) => set({ output_guardrails })}
      />
      <div className="flex gap-3">
        <NumberField
          label={t("studio.agent.timeout_s")}
          value={tool.timeout_s}
          onChange={(timeout_s) => set({ timeout_s })}
        />
        <NumberField
          whole
          label={t("studio.tool.max_calls")}
          value={max_calls}
          onChange={(max_calls) => set({ max_calls })}
        />
      </div>
      {tool.kind !== "agent" && <ToolTrial key={tool.kind} id={id} tool={tool} />}
    </>
  );
}
