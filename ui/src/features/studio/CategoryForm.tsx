// A triage category.

import type { Category, Team } from "@/api";
import { Checkbox, ListField, PriorityField, QueueField, TextField } from "@/kit";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { FieldForms } from "./FieldForms";
import type { Draft } from "./useDraft";

export function CategoryForm({ draft, team, id }: { draft: Draft; team: Team; id: string }) {
  const { t } = useTranslation();
  const category = team.triage?.categories?.[id] ?? {};
  const set = (changes: Category) =>
    draft.change((team) => Object.assign(team.triage?.categories?.[id] ?? {}, changes));
  return (
    <>
      <TextField label={t("kit.name")} placeholder={id} value={category.name} onChange={(name) => set({ name })} />
      <TextField
        rows={3}
        label={t("studio.triage.definition")}
        value={category.definition}
        onChange={(definition) => set({ definition })}
      />
      <div className="flex gap-3">
        <QueueField
          placeholder={shownName("queue", category.name || id)}
          value={category.queue}
          onChange={(queue) => set({ queue })}
        />
        <PriorityField value={category.priority ?? "medium"} onChange={(priority) => set({ priority })} />
      </div>
      <ListField label={t("studio.triage.fields")} value={category.fields} onChange={(fields) => set({ fields })} />
      <FieldForms draft={draft} team={team} names={category.fields} />
      <ListField
        rows={5}
        label={t("studio.triage.examples")}
        value={category.examples}
        onChange={(examples) => set({ examples })}
      />
      <Checkbox
        label={t("studio.triage.review")}
        disabled={id === "other"}
        checked={id === "other" || Boolean(category.review)}
        onChange={(review) => set({ review })}
      />
      <Checkbox
        label={t("studio.triage.extract")}
        checked={category.extract !== false}
        onChange={(on) => set({ extract: on ? null : false })}
      />
    </>
  );
}
