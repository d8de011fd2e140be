// One proposed category: to keep, rename or merge.

import clsx from "clsx";
import { Merge } from "lucide-react";
import { Button, Checkbox, Chip, Disclosure, Input, Picker } from "@/kit";
import { useTranslation } from "@/locales";
import { type Group, type GroupEdit, sizeOf } from "./useProposal";

interface Props {
  group: Group;
  all: Group[];
  onEdit: (index: number, change: GroupEdit) => void;
}

export function GroupRow({ group, all, onEdit }: Props) {
  const { t } = useTranslation();
  const { index, name, leftOut, examples, definition, merged } = group;
  const others = all.filter((other) => other.index !== index && !other.leftOut);
  others.sort((a, b) => Math.abs(a.index - index) - Math.abs(b.index - index));
  const [first, ...more] = examples;
  return (
    <li className="flex flex-col gap-1 border-b py-3">
      <div className="flex items-center gap-3">
        <Checkbox
          aria-label={t("categories.keep", { name })}
          checked={!leftOut}
          onChange={(keep) => onEdit(index, { leftOut: !keep })}
        />
        <Input
          aria-label={t("kit.name")}
          className="w-80 font-medium"
          maxLength={80}
          disabled={leftOut}
          value={name}
          onChange={(event) => onEdit(index, { name: event.target.value })}
        />
        <span className="flex-1 whitespace-nowrap text-muted tabular-nums">
          {t("categories.size", { count: sizeOf(group) })}
        </span>
        <Picker
          placeholder={t("categories.merge")}
          options={others.map((other) => ({ value: String(other.index), label: other.name }))}
          onPick={(into) => onEdit(index, { into: Number(into) })}
          trigger={
            <Button size="sm" variant="ghost" icon={Merge} disabled={leftOut || others.length === 0}>
              {t("categories.merge")}
            </Button>
          }
        />
      </div>
      <div className={clsx("flex min-w-0 flex-col gap-1 pl-7", leftOut && "hidden")}>
        {group.existing && (
          <p className="text-muted text-sm">{t("categories.addsTo", { name: group.existing.label })}</p>
        )}
        {definition && merged.length === 0 && <p>{definition}</p>}
        <Disclosure summary={<span className="min-w-0 flex-1 truncate">{first}</span>}>
          <ul className="flex flex-col gap-1.5 text-muted">
            {more.map((example) => (
              <li key={example} className="wrap-anywhere">
                {example}
              </li>
            ))}
          </ul>
        </Disclosure>
        {merged.length > 0 && (
          <div className="flex flex-wrap gap-1">
            {merged.map((part) => (
              <Chip key={part.index} name={part.name} onRemove={() => onEdit(part.index, { into: undefined })} />
            ))}
          </div>
        )}
      </div>
    </li>
  );
}
