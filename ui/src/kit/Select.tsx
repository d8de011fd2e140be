// Chooses one of a few options. For many, or to choose by typing, use Picker.
import { Select as Base } from "@base-ui/react/select";
import clsx from "clsx";
import { Check, ChevronDown } from "lucide-react";
import { useTranslation } from "@/locales";

interface SelectProps<Value extends string> {
  value: Value | null;
  onChange: (value: Value) => void;
  options: ReadonlyArray<{ value: Value; label: string; disabled?: boolean }>;
  placeholder?: string;
  disabled?: boolean;
  className?: string;
  /** Needed outside a Field. */
  "aria-label"?: string;
}

/** Options that are shown as they are, such as a file's columns. */
export function plainOptions(values: readonly string[]): Array<{ value: string; label: string }> {
  return values.map((value) => ({ value, label: value }));
}

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { value, onChange, options, placeholder, disabled, className } = props;
  const { t } = useTranslation();
  const chosen = options.find((option) => option.value === value);
  return (
    <Base.Root<Value> value={value} onValueChange={(next) => next !== null && onChange(next)} disabled={disabled}>
      <Base.Trigger
        aria-label={props["aria-label"]}
        className={clsx("control flex h-7 min-w-0 items-center justify-between gap-2", className)}
      >
        <span className={clsx("truncate", !chosen && "text-faint")}>
          {chosen?.label ?? (value || placeholder || t("kit.choose"))}
        </span>
        <ChevronDown size={14} className="text-faint" />
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner
          role="region"
          aria-label={t("kit.choices")}
          alignItemWithTrigger={false}
          align="start"
          sideOffset={4}
          className="z-50"
        >
          <Base.Popup className="floating max-h-[min(20rem,var(--available-height))] min-w-(--anchor-width) max-w-120 overflow-y-auto p-1">
            {options.map((option) => (
              <Base.Item key={option.value} value={option.value} disabled={option.disabled} className="option">
                <Base.ItemText className="flex-1 truncate">{option.label}</Base.ItemText>
                <Check size={14} className={clsx(option !== chosen && "invisible")} />
              </Base.Item>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
