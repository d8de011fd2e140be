// The outline, with the chosen part's form or the graph beside it.

import { FileWarning, Trash2 } from "lucide-react";
import type { Team } from "@/api";
import { Button, EmptyState, FocusStart, IconButton, Pane, Toolbar, toast } from "@/kit";
import { deferred } from "@/kit/deferred";
import { useSearchParams } from "@/kit/route";
import { nameOf, type PartSection, partsOf, SECTIONS } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { AgentForm } from "./AgentForm";
import { CategoryForm } from "./CategoryForm";
import { GuardrailForm } from "./GuardrailForm";
import { Outline } from "./Outline";
import { findingsOf, ProblemsFooter } from "./Problems";
import { removePart, restorePart } from "./parts";
import { ToolForm } from "./ToolForm";
import { TriageForm } from "./TriageForm";
import type { Draft } from "./useDraft";
import { VarsForm } from "./VarsForm";

const Graph = deferred(() => import("./Graph"));

const FORMS = { agents: AgentForm, tools: ToolForm, guardrails: GuardrailForm, categories: CategoryForm };
const WHOLE_FORMS = { triage: TriageForm, vars: VarsForm };

function Part({ draft, team }: { draft: Draft; team: Team }) {
  const { t } = useTranslation();
  const [{ part = "" }, setParams] = useSearchParams();
  const section = SECTIONS.find((name) => part.startsWith(`${name}/`));
  const id = part.slice(part.indexOf("/") + 1);
  const partForm = section && id in partsOf(team, section) ? FORMS[section] : undefined;
  const whole = part === "triage" || part === "vars" ? part : undefined;
  const Form = whole ? WHOLE_FORMS[whole] : partForm;
  if (!Form) return <Graph team={team} onOpen={(id) => setParams({ part: `agents/${id}` })} />;
  const remove = (section: PartSection) => {
    draft.change((team) => removePart(team, section, id));
    toast(t("studio.removed", { id: nameOf(team, section, id) }), {
      undo: () => draft.changeLater((now) => restorePart(now, team, section, id)),
    });
  };
  return (
    <Pane key={part}>
      <Toolbar className="pr-2 pl-4">
        <h2 className="truncate font-semibold">
          {section ? nameOf(team, section, id) : t(`studio.${whole ?? "triage"}.title`)}
        </h2>
        <code className="flex-1 truncate font-mono text-faint text-sm">{section && id}</code>
        {section && <IconButton icon={Trash2} label={t("kit.remove")} onClick={() => remove(section)} />}
      </Toolbar>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-180 flex-col gap-4 p-4">
          <FocusStart />
          <Form draft={draft} team={team} id={id} />
        </div>
      </div>
      <ProblemsFooter findings={findingsOf(draft, part)} />
    </Pane>
  );
}

export function Design({ draft }: { draft: Draft }) {
  const { t } = useTranslation();
  const [, setParams] = useSearchParams();
  if (!draft.team) {
    return (
      <EmptyState
        icon={FileWarning}
        title={t("studio.malformed")}
        description={draft.problems[0] && wordFault(draft.problems[0].fault)}
        action={<Button onClick={() => setParams({ view: "yaml" })}>{t("studio.fixYaml")}</Button>}
      />
    );
  }
  return (
    <div className="flex min-h-0 flex-1">
      <Outline draft={draft} team={draft.team} />
      <Part draft={draft} team={draft.team} />
    </div>
  );
}
