// Choosing by typing: a few letters, then Enter.
import { Autocomplete } from "@base-ui/react/autocomplete";

import clsx from "clsx";
import { Check } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "@/locales";
import { Kbd } from "../Kbd";
import { rank } from "../rank";

export interface PickerOption<Value = string> {
  value: Value;
  label: string;
  keywords?: string;
  icon?: ReactNode;
  hint?: string;
  keys?: string;
}

export interface TypeAheadProps<Value> {
  options: ReadonlyArray<PickerOption<Value>>;
  onPick: (value: Value) => void;
  placeholder: string;
  /** The current value, which is ticked. */
  value?: Value | null;
  /** Offers what was typed as a choice of its own, unless one has that name. */
  ofTyped?: (typed: string) => PickerOption<Value>;
  large?: boolean;
}

/** The search field and list that Picker and the command palette share. */
export function TypeAhead<Value>({ options, onPick, placeholder, value, ofTyped, large }: TypeAheadProps<Value>) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const isNew = name !== "" && options.every(({ label }) => label.toLowerCase() !== name.toLowerCase());
  const matches = [...rank(options, typed), ...(ofTyped && isNew ? [ofTyped(name)] : [])];
  return (
    <Autocomplete.Root
      open
      inline
      mode="none"
      autoHighlight="always"
      keepHighlight
      items={matches}
      value={typed}
      onValueChange={(text, { reason }) => reason === "input-change" && setTyped(text)}
    >
      <Autocomplete.Input
        autoFocus
        aria-label={placeholder}
        placeholder={placeholder}
        className={clsx("w-full shrink-0 border-b outline-none", large ? "h-12 px-4 text-lg" : "h-9 px-3")}
      />
      <Autocomplete.List className={clsx("max-h-88 scroll-py-1 overflow-y-auto empty:hidden", large ? "p-2" : "p-1")}>
        {(option: PickerOption<Value>, index: number) => (
          <Autocomplete.Item
            key={index}
            index={index}
            value={option}
            onClick={() => onPick(option.value)}
            className="option"
          >
            {option.icon}
            <span className="truncate">{option.label}</span>
            <span className="min-w-0 flex-1 truncate text-faint text-sm">{option.hint}</span>
            {option.keys && <Kbd keys={option.keys} className="text-faint" />}
            {option.value === value && <Check size={14} />}
          </Autocomplete.Item>
        )}
      </Autocomplete.List>
      {matches.length === 0 && (
        <p className="p-4 text-center text-faint">{t(ofTyped ? "kit.typeName" : "kit.noMatch")}</p>
      )}
    </Autocomplete.Root>
  );
}
