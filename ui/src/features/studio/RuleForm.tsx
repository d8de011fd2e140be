// A routing rule: when it applies, and what it changes.

import { Trash2 } from "lucide-react";
import type { Rule, Team } from "@/api";
import { Checkbox, IconButton, PriorityField, QueueField, RuleConditionFields, TextField } from "@/kit";
import { optionsOf } from "@/kit/teamParts";
import { useTranslation } from "@/locales";

export function RuleForm({
  team,
  rule,
  onChange,
  onRemove,
}: {
  team: Team;
  rule: Rule;
  onChange: (rule: Rule) => void;
  onRemove: () => void;
}) {
  const { t } = useTranslation();
  const unchanged = t("studio.triage.unchanged");
  return (
    <div className="flex flex-col gap-3 border-l-2 pl-3">
      <div className="flex items-end gap-2">
        <TextField label={t("kit.name")} value={rule.name} onChange={(name) => onChange({ ...rule, name })} />
        <IconButton icon={Trash2} label={t("kit.remove")} onClick={onRemove} />
      </div>
      <RuleConditionFields
        value={rule.when}
        categories={optionsOf(team, "categories")}
        onChange={(when) => onChange({ ...rule, when })}
      />
      <div className="flex gap-3">
        <QueueField placeholder={unchanged} value={rule.queue} onChange={(queue) => onChange({ ...rule, queue })} />
        <PriorityField
          none={unchanged}
          value={rule.priority}
          onChange={(priority) => onChange({ ...rule, priority })}
        />
      </div>
      <Checkbox
        label={t("studio.triage.review")}
        checked={rule.review ?? false}
        onChange={(review) => onChange({ ...rule, review })}
      />
    </div>
  );
}
