import { Field, Input, Textarea } from "./Field";
import { NumberInput } from "./LazyInput";
import { Select } from "./Select";

export interface Bound<Value, Changed = Value> {
  label: string;
  hint?: string;
  value: Value | null | undefined;
  onChange: (value: Changed) => void;
}

export type Options<Value> = ReadonlyArray<{ value: Value; label: string }>;

interface TextProps extends Bound<string> {
  /** With it, the text may have several lines. */
  rows?: number;
  placeholder?: string;
  onBlur?: () => void;
}

export function TextField({ label, hint, value, onChange, rows, ...rest }: TextProps) {
  const props = {
    ...rest,
    value: value ?? "",
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <Field label={label} hint={hint} className="flex-1">
      {rows ? <Textarea rows={rows} {...props} /> : <Input {...props} />}
    </Field>
  );
}

export function NumberField({
  label,
  hint,
  value,
  whole,
  onChange,
}: Bound<number, number | null> & { whole?: boolean }) {
  return (
    <Field label={label} hint={hint} className="flex-1">
      <NumberInput whole={whole} value={value} onCommit={onChange} />
    </Field>
  );
}

/** With `none`, the choice can be left out. */
export function ChoiceField<Value extends string>({
  label,
  hint,
  value,
  onChange,
  options,
  none,
}: Bound<Value, Value | undefined> & { options: Options<Value>; none?: string }) {
  const all: Options<Value | ""> = none ? [{ value: "", label: none }, ...options] : options;
  return (
    <Field label={label} hint={hint} className="flex-1">
      <Select value={value ?? ""} options={all} onChange={(chosen) => onChange(chosen || undefined)} />
    </Field>
  );
}
