// Several choices from a list, each shown as a chip.

import { Plus } from "lucide-react";
import { useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { Button } from "./Button";
import { Chip } from "./Chip";
import type { Bound, Options } from "./FormFields";
import { Picker } from "./Picker";

export function ChipsField<Value extends string>({
  label,
  value,
  onChange,
  options,
}: Bound<Value[]> & { options: Options<Value> }) {
  const { t } = useTranslation();
  const chosen = value ?? [];
  const others = options.filter((option) => !chosen.includes(option.value));
  return (
    <div className="flex flex-col gap-1.5">
      <span className="font-medium text-sm">{label}</span>
      <div className="flex flex-wrap gap-1.5">
        {chosen.map((one) => (
          <Chip
            key={one}
            name={options.find((option) => option.value === one)?.label ?? one}
            onRemove={() => onChange(chosen.filter((other) => other !== one))}
          />
        ))}
        <Picker
          options={others}
          placeholder={label}
          onPick={(added) => onChange([...chosen, added])}
          trigger={
            <Button
              size="sm"
              variant="ghost"
              icon={Plus}
              aria-label={formatLabelled(t("kit.add"), label)}
              disabled={others.length === 0}
            >
              {t("kit.add")}
            </Button>
          }
        />
      </div>
    </div>
  );
}
