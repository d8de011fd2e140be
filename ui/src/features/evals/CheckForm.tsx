// One check of a case.

import { X } from "lucide-react";
import { type Check, type CheckKind, useLiveTeam } from "@/api";
import { IconButton, Input, type Options, Select } from "@/kit";
import { useCategoryOptions } from "@/kit/teamParts";
import { type TextKey, useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { nameOptions } from "@/locales/names";

const KINDS: CheckKind[] = [
  "category",
  "queue",
  "priority",
  "field",
  "equals",
  "contains",
  "not_contains",
  "pattern",
  "schema",
  "tool_called",
  "tool_not_called",
  "last_agent",
  "guardrail",
  "max_turns",
  "max_cost",
  "judge",
];

/** The kinds of check that name something beside their value. */
const NAME_LABELS: Partial<Record<CheckKind, TextKey>> = { field: "evals.field", judge: "evals.judgeAgent" };

export function CheckForm({
  check,
  onChange,
  onRemove,
}: {
  check: Check;
  onChange: (check: Check) => void;
  onRemove: () => void;
}) {
  const { t } = useTranslation();
  const optionsByKind: Partial<Record<CheckKind, Options<string>>> = {
    category: useCategoryOptions(),
    queue: nameOptions("queue", useLiveTeam().queues),
    priority: choices("inbox.priorities", ["high", "medium", "low"]),
  };
  const options = optionsByKind[check.kind];
  const nameLabel = NAME_LABELS[check.kind];
  return (
    <div className="flex gap-2">
      <Select
        aria-label={t("studio.tool.kind")}
        className="w-44 shrink-0"
        value={check.kind}
        onChange={(kind) => onChange({ kind, name: "", value: "" })}
        options={choices("evals.kinds", KINDS)}
      />
      {options ? (
        <Select
          aria-label={t("evals.value")}
          className="flex-1"
          value={check.value}
          options={options}
          onChange={(value) => onChange({ ...check, value })}
        />
      ) : (
        <Input
          aria-label={t("evals.value")}
          placeholder={t("evals.value")}
          className="flex-1"
          value={check.value}
          onChange={(event) => onChange({ ...check, value: event.target.value })}
        />
      )}
      {nameLabel && (
        <Input
          aria-label={t(nameLabel)}
          placeholder={t(nameLabel)}
          className="w-40"
          value={check.name}
          onChange={(event) => onChange({ ...check, name: event.target.value })}
        />
      )}
      <IconButton icon={X} label={t("kit.remove")} onClick={onRemove} />
    </div>
  );
}
