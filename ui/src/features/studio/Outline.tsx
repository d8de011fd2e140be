// The team's parts in a list, each marked with its worst problem, and the way to add one.
import {
  Bot,
  Braces,
  CircleAlert,
  ListFilter,
  type LucideIcon,
  Plus,
  Shield,
  Tag,
  TriangleAlert,
  Workflow,
  Wrench,
} from "lucide-react";
import { useState } from "react";
import type { Team } from "@/api";
import { IconButton, NameDialog, NavButton } from "@/kit";
import { useSearchParams } from "@/kit/route";
import { nameOf, type PartSection, partsOf, SECTIONS } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { findingsOf } from "./Problems";
import { addPart } from "./parts";
import type { Draft } from "./useDraft";

const ICONS = { agents: Bot, tools: Wrench, guardrails: Shield, categories: Tag };

export function Outline({ draft, team }: { draft: Draft; team: Team }) {
  const { t } = useTranslation();
  const [{ part = "" }, setParams] = useSearchParams();
  const [adding, setAdding] = useState<PartSection>();
  const link = (target: string, Icon: LucideIcon, label: string) => {
    const [worst] = target ? findingsOf(draft, target) : [];
    return (
      <NavButton key={target} current={part === target} onClick={() => setParams({ part: target })}>
        <Icon size={14} />
        <span className="flex-1 truncate">{label}</span>
        {worst?.severity === "error" && (
          <CircleAlert size={13} role="img" aria-label={worst.text} className="text-danger" />
        )}
        {worst?.severity === "warning" && (
          <TriangleAlert size={13} role="img" aria-label={worst.text} className="text-warning" />
        )}
      </NavButton>
    );
  };
  const add = (section: PartSection, id: string) => {
    if (id in partsOf(team, section)) throw { kind: "taken" };
    if (section !== "categories" && !/^[\w-]{1,64}$/.test(id))
      throw { kind: "invalid_input", message: t("studio.problems.bad_id") };
    draft.change((team) => addPart(team, section, id));
    setParams({ part: `${section}/${id}` });
  };
  return (
    <div className="flex w-48 shrink-0 flex-col gap-px overflow-y-auto border-r p-2">
      {link("", Workflow, t("studio.graph"))}
      {link("triage", ListFilter, t("studio.triage.title"))}
      {link("vars", Braces, t("studio.vars.title"))}
      {SECTIONS.map((section) => (
        <div key={section} className="mt-2 flex flex-col gap-px">
          <div className="flex items-center justify-between pl-2 font-medium text-faint text-sm">
            {t(`studio.sections.${section}`)}
            <IconButton size="sm" icon={Plus} label={t(`studio.add.${section}`)} onClick={() => setAdding(section)} />
          </div>
          {Object.keys(partsOf(team, section)).map((id) =>
            link(`${section}/${id}`, ICONS[section], nameOf(team, section, id)),
          )}
        </div>
      ))}
      {adding && (
        <NameDialog
          title={t(`studio.add.${adding}`)}
          label={t("studio.id")}
          hint={t("studio.idHint")}
          confirmLabel={t("kit.add")}
          onClose={() => setAdding(undefined)}
          onSubmit={(id) => add(adding, id)}
        />
      )}
    </div>
  );
}
