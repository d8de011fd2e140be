// Texts that any instruction can name.

import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Team } from "@/api";
import { Button, IconButton, NameDialog, TextField, toast } from "@/kit";
import { useTranslation } from "@/locales";
import type { Draft } from "./useDraft";

export function VarsForm({ draft, team }: { draft: Draft; team: Team }) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const vars = team.vars ?? {};
  const setting = (name: string, value: string) => (team: Team) => {
    team.vars = { ...team.vars, [name]: value };
  };
  const add = (name: string) => {
    if (name in vars) throw { kind: "taken" };
    if (!/^[A-Za-z_]\w*$/.test(name)) throw { kind: "invalid_input", message: t("studio.vars.nameHint") };
    draft.change(setting(name, ""));
  };
  const remove = (name: string, value: string) => {
    draft.change((team) => delete team.vars?.[name]);
    toast(t("studio.removed", { id: name }), { undo: () => draft.changeLater(setting(name, value)) });
  };
  return (
    <>
      <p className="text-muted">{t("studio.vars.hint", { example: "{{ vars.tone }}" })}</p>
      {Object.entries(vars).map(([name, value = ""]) => (
        <div key={name} className="flex items-start gap-2">
          <TextField rows={2} label={name} value={value} onChange={(text) => draft.change(setting(name, text))} />
          <IconButton className="mt-6" icon={Trash2} label={t("kit.remove")} onClick={() => remove(name, value)} />
        </div>
      ))}
      <Button icon={Plus} className="w-fit" onClick={() => setAdding(true)}>
        {t("studio.vars.add")}
      </Button>
      {adding && (
        <NameDialog
          title={t("studio.vars.add")}
          label={t("kit.name")}
          hint={t("studio.vars.nameHint")}
          confirmLabel={t("kit.add")}
          onClose={() => setAdding(false)}
          onSubmit={add}
        />
      )}
    </>
  );
}
