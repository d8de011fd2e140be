// When a rule applies.
import { useState } from "react";
import type { RuleCondition } from "@/api";
import { useTranslation } from "@/locales";
import { ChipsField } from "./ChipsField";
import type { Options } from "./FormFields";
import { ListField, PairsField } from "./ListFields";

const FITS_A_LINE = 12;

interface Props {
  value: RuleCondition;
  categories: Options<string>;
  onChange: (when: RuleCondition) => void;
}

export function RuleConditionFields({ value, categories, onChange }: Props) {
  const { t } = useTranslation();
  // Or the field would change its kind under the hands of whoever types.
  const [atFirst] = useState(value);
  return (
    <>
      <ChipsField
        label={t("studio.sections.categories")}
        options={categories}
        value={value.categories}
        onChange={(categories) => onChange({ ...value, categories })}
      />
      {(["keywords", "senders"] as const).map((part) => (
        <ListField
          key={part}
          rows={(atFirst[part]?.length ?? 0) > FITS_A_LINE ? 6 : undefined}
          label={t(`studio.triage.${part}`)}
          value={value[part]}
          onChange={(list) => onChange({ ...value, [part]: list })}
        />
      ))}
      <PairsField
        label={t("studio.triage.fieldPatterns")}
        value={value.fields}
        onChange={(fields) => onChange({ ...value, fields })}
      />
    </>
  );
}
