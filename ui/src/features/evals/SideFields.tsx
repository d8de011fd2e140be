// One side of an eval: a version of the team, on its own models or on a chosen one.

import { X } from "lucide-react";
import { useCall, useLiveTeam } from "@/api";
import { ChoiceField, IconButton, plainOptions, TextField } from "@/kit";
import { useTranslation } from "@/locales";

export interface Side {
  /** `draft`, or a version's number. */
  team: string;
  provider: string;
  model: string;
}

interface SideProps {
  label: string;
  side: Side;
  onChange: (side: Side) => void;
  onRemove?: () => void;
}

export function SideFields({ label, side, onChange, onRemove }: SideProps) {
  const { t } = useTranslation();
  const { version } = useLiveTeam();
  const versions = (useCall("teams.versions", null).data ?? []).map(({ number }) => ({
    value: String(number),
    label: number === version ? `${t("evals.live")} (v${number})` : `v${number}`,
  }));
  const providers = useCall("providers.get", null).data?.providers ?? [];
  return (
    <fieldset aria-label={label} className="flex min-w-0 items-end gap-3">
      <ChoiceField
        label={label}
        options={[{ value: "draft", label: t("evals.draft") }, ...versions]}
        value={side.team}
        onChange={(team = side.team) => onChange({ ...side, team })}
      />
      <ChoiceField
        label={t("studio.agent.provider")}
        none={t("evals.own")}
        options={plainOptions(providers.map(({ name }) => name))}
        value={side.provider}
        onChange={(provider = "") => onChange({ ...side, provider })}
      />
      <TextField
        label={t("models.model")}
        placeholder={providers.find(({ name }) => name === side.provider)?.model ?? t("evals.own")}
        value={side.model}
        onChange={(model) => onChange({ ...side, model })}
      />
      <IconButton icon={X} label={t("kit.remove")} disabled={!onRemove} onClick={onRemove} />
    </fieldset>
  );
}
