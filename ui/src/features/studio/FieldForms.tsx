// The type and description of each field that a category extracts. They hold for every category with that field.

import type { FieldDefinition, FieldType, Team } from "@/api";
import { ChoiceField, Disclosure, ListField, TextField } from "@/kit";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { shownName } from "@/locales/names";
import type { Draft } from "./useDraft";

const TYPES: FieldType[] = ["string", "number", "integer", "boolean"];

function FieldForm({ draft, team, name }: { draft: Draft; team: Team; name: string }) {
  const { t } = useTranslation();
  const field = team.triage?.fields?.[name] ?? {};
  const type = field.type ?? "string";
  const listed = field.enum ?? [];
  const set = (changes: FieldDefinition) =>
    draft.change(({ triage }) => {
      if (!triage) return;
      const next = { ...field, ...changes };
      triage.fields = { ...triage.fields, [name]: next };
      if ((next.type ?? "string") === "string" && !next.description && !next.enum?.length) delete triage.fields[name];
    });
  return (
    <Disclosure summary={`${shownName("field", name)} · ${t(`studio.fields.types.${type}`)}`}>
      <div className="flex flex-col gap-3 pb-2">
        <div className="flex gap-3">
          <ChoiceField
            label={t("studio.fields.type")}
            value={type}
            options={choices("studio.fields.types", TYPES)}
            onChange={(chosen = type) => set({ type: chosen, enum: chosen === "boolean" ? [] : listed })}
          />
          {type !== "boolean" && (
            <ListField label={t("studio.fields.choices")} value={listed} onChange={(texts) => set({ enum: texts })} />
          )}
        </div>
        <TextField
          label={t("studio.agent.description")}
          hint={t("studio.fields.hint")}
          value={field.description}
          onChange={(description) => set({ description: description || null })}
        />
      </div>
    </Disclosure>
  );
}

export function FieldForms({ draft, team, names = [] }: { draft: Draft; team: Team; names?: string[] }) {
  return (
    <div className="-mt-2 empty:hidden">
      {[...new Set(names)].map((name) => (
        <FieldForm key={name} draft={draft} team={team} name={name} />
      ))}
    </div>
  );
}
