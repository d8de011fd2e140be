// Whom an agent hands to, and how much of the conversation each of them sees.

import type { FilteredHandoff, Handoff, Team } from "@/api";
import { ChipsField, ChoiceField, Disclosure, JsonField, TextField } from "@/kit";
import { nameOf, optionsOf } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";

interface HandoffsProps {
  team: Team;
  /** The agent that hands off. */
  id: string;
  value: Handoff[] | undefined;
  onChange: (handoffs: Handoff[]) => void;
}

function longForm(handoff: Handoff): FilteredHandoff {
  return typeof handoff === "string" ? { to: handoff } : handoff;
}

/** One that passes the whole history and nothing else is written as its target's id. */
function shortForm(handoff: FilteredHandoff): Handoff {
  return (handoff.history ?? "all") === "all" && !handoff.input ? handoff.to : handoff;
}

export function AgentHandoffs({ team, id, value = [], onChange }: HandoffsProps) {
  const { t } = useTranslation();
  const handoffs = value.map(longForm);
  const write = (all: FilteredHandoff[]) => onChange(all.map(shortForm));
  const handoffsTo = (to: string) => {
    const existing = handoffs.filter((handoff) => handoff.to === to);
    return existing.length > 0 ? existing : [{ to }];
  };
  return (
    <>
      <ChipsField
        label={t("studio.agent.handoffs")}
        value={[...new Set(handoffs.map(({ to }) => to))]}
        options={optionsOf(team, "agents").filter((option) => option.value !== id)}
        onChange={(targets) => write(targets.flatMap(handoffsTo))}
      />
      {handoffs.map((handoff, at) => {
        const agent = nameOf(team, "agents", handoff.to);
        return (
          <div key={at} className="flex flex-col gap-1 border-l-2 pl-3">
            <div className="flex gap-3">
              <ChoiceField
                label={t("studio.agent.history", { agent })}
                value={handoff.history ?? "all"}
                options={choices("studio.agent.histories", ["all", "no_tools", "none"])}
                onChange={(history) => write(handoffs.with(at, { to: handoff.to, history, input: handoff.input }))}
              />
              {handoff.history === "none" && (
                <TextField
                  label={t("studio.agent.message", { agent })}
                  value={handoff.message}
                  onChange={(message) => write(handoffs.with(at, { ...handoff, message: message || null }))}
                />
              )}
            </div>
            <Disclosure summary={t("studio.agent.input", { agent })}>
              <JsonField
                key={handoff.to}
                name={`agents/${id}/handoffs/${handoff.to}/${at}`}
                label={t("studio.agent.input", { agent })}
                hint={t("studio.agent.inputHint")}
                value={handoff.input}
                onChange={(input) => write(handoffs.with(at, { ...handoff, input }))}
              />
            </Disclosure>
          </div>
        );
      })}
    </>
  );
}
