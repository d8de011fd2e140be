// An agent: what it is told, what it can use, and which model plays it.

import type { Agent, Team } from "@/api";
import { Checkbox, ChipsField, CodeBlock, Disclosure, JsonField, ListField, TextField } from "@/kit";
import { optionsOf } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { nameOptions } from "@/locales/names";
import { AgentHandoffs } from "./AgentHandoffs";
import { AgentModel } from "./AgentModel";
import type { Draft } from "./useDraft";

const FACTS = "{{ user.name }}, {{ user.role }}, {{ date }}, {{ ticket.subject }}";

export function AgentForm({ draft, team, id }: { draft: Draft; team: Team; id: string }) {
  const { t } = useTranslation();
  const agent = team.agents?.[id] ?? {};
  const vars = Object.keys(team.vars ?? {}).map((name) => `{{ vars.${name} }}`);
  const isStep = draft.steps.some((step) => step.agent === id);
  const set = (changes: Partial<Agent>) => draft.change((team) => Object.assign(team.agents?.[id] ?? {}, changes));
  return (
    <>
      <div className="flex gap-3">
        <TextField label={t("kit.name")} placeholder={id} value={agent.name} onChange={(name) => set({ name })} />
        <TextField
          label={t("studio.agent.description")}
          placeholder={t("studio.agent.descriptionHint")}
          value={agent.description}
          onChange={(description) => set({ description })}
        />
      </div>
      <TextField
        rows={8}
        label={t("studio.agent.instructions")}
        hint={t("studio.agent.instructionsHint", { names: [FACTS, ...vars].join(", ") })}
        value={agent.instructions}
        onChange={(instructions) => set({ instructions })}
      />
      {draft.steps
        .filter((step) => step.agent === id)
        .map(({ kind, briefing, schema }) => (
          <Disclosure key={kind} summary={t("studio.agent.added", { step: t(`runs.kinds.${kind}`) })}>
            <CodeBlock>{`${briefing}\n\n${JSON.stringify(schema, null, 2)}`}</CodeBlock>
          </Disclosure>
        ))}
      <Checkbox
        label={t("studio.agent.entry")}
        checked={team.entry === id}
        onChange={(on) => draft.change((team) => Object.assign(team, { entry: on ? id : null }))}
      />
      <ChipsField
        label={t("studio.sections.tools")}
        options={optionsOf(team, "tools")}
        value={agent.tools}
        onChange={(tools) => set({ tools, stop_on_tools: agent.stop_on_tools?.filter((tool) => tools.includes(tool)) })}
      />
      <AgentHandoffs team={team} id={id} value={agent.handoffs} onChange={(handoffs) => set({ handoffs })} />
      {(["input_guardrails", "output_guardrails"] as const).map((stage) => (
        <ChipsField
          key={stage}
          label={t(`studio.agent.${stage}`)}
          options={optionsOf(team, "guardrails")}
          value={agent[stage]}
          onChange={(ids) => set({ [stage]: ids })}
        />
      ))}
      <Disclosure summary={t("studio.agent.model")}>
        <AgentModel id={id} agent={agent} set={set} />
      </Disclosure>
      <Disclosure summary={t("studio.agent.output")}>
        <div className="flex flex-col gap-4">
          <JsonField
            name={`agents/${id}/output_schema`}
            label={t("studio.agent.output")}
            hint={t(isStep ? "studio.agent.stepOutputHint" : "studio.agent.outputHint")}
            value={agent.output_schema}
            onChange={(output_schema) => set({ output_schema })}
          />
          <ListField
            label={t("studio.agent.evidence")}
            value={agent.evidence}
            onChange={(evidence) => set({ evidence })}
          />
          <ChipsField
            label={t("studio.agent.stopOn")}
            options={nameOptions("tool", agent.tools ?? [])}
            value={agent.stop_on_tools}
            onChange={(stop_on_tools) => set({ stop_on_tools })}
          />
        </div>
      </Disclosure>
    </>
  );
}
