// Chooses what to compare, and says what that would cost before it starts.

import { Plus } from "lucide-react";
import { useState } from "react";
import {
  type Dataset,
  type EvalOnModels,
  type ModelTarget,
  type SideChoice,
  useAction,
  useCall,
  useLiveTeam,
} from "@/api";
import { Button, ChoiceField, Confirm, ErrorNote, Note, NumberField } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { formatCost } from "@/locales/format";
import { type Side, SideFields } from "./SideFields";

const MOST_SIDES = 4;

function choiceOf({ team }: Side): SideChoice {
  return {
    team: team === "draft" ? { from: "draft" } : { from: "version", number: Number(team) },
    options: { api: null, stream: false, model: null },
  };
}

function modelOf({ provider, model }: Side): ModelTarget | null {
  return provider || model.trim() ? { provider: provider || null, model: model.trim() || null } : null;
}

export function RunDialog({ dataset, onClose }: { dataset: Dataset; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { version, currency } = useLiveTeam();
  const [sides, setSides] = useState<Side[]>([
    { team: "draft", provider: "", model: "" },
    { team: String(version), provider: "", model: "" },
  ]);
  const [terms, setTerms] = useState<Pick<EvalOnModels, "split" | "repeats" | "max_cost" | "concurrency">>({
    split: null,
    repeats: 3,
    max_cost: null,
    concurrency: null,
  });
  const request = {
    dataset_id: dataset.id,
    sides: sides.map(choiceOf),
    models: sides.map(modelOf),
    ...terms,
  };
  const estimate = useCall("evals.estimate", request);
  const start = useAction("evals.start", { onSuccess: (id) => navigate({ to: `/evals/${id}` }), onError: undefined });
  const addSide = () => setSides([...sides, { team: sides[0]?.team ?? "draft", provider: "", model: "" }]);
  const splits = choices("evals.splits", ["train", "validation", "test"]);
  return (
    <Confirm
      open
      wide
      onClose={onClose}
      title={t("evals.runTitle")}
      confirmLabel={t("evals.start")}
      busy={start.isPending}
      disabled={Boolean(estimate.error)}
      onConfirm={() => start.mutate(request)}
    >
      {sides.map((side, at) => (
        <SideFields
          key={at}
          label={t(at === 0 ? "evals.candidate" : "evals.against")}
          side={side}
          onChange={(changed) => setSides(sides.with(at, changed))}
          onRemove={sides.length > 1 ? () => setSides(sides.toSpliced(at, 1)) : undefined}
        />
      ))}
      <div className="flex items-center gap-3">
        <Button icon={Plus} disabled={sides.length >= MOST_SIDES} onClick={addSide}>
          {t("evals.addSide")}
        </Button>
        <span className="text-faint text-sm">{t("evals.modelHint")}</span>
      </div>
      <div className="flex gap-3">
        <ChoiceField
          label={t("evals.split")}
          none={t("kit.all")}
          options={splits}
          value={terms.split}
          onChange={(split) => setTerms({ ...terms, split: split ?? null })}
        />
        <NumberField
          whole
          label={t("evals.repeats")}
          value={terms.repeats}
          onChange={(repeats) => setTerms({ ...terms, repeats: repeats ?? 1 })}
        />
        <NumberField
          label={t("evals.cap")}
          value={terms.max_cost}
          onChange={(max_cost) => setTerms({ ...terms, max_cost })}
        />
      </div>
      {estimate.data && !estimate.error && (
        <Note>
          {estimate.data.requests === 0
            ? t("evals.noModel")
            : t("evals.estimate", { ...estimate.data, cost: formatCost(estimate.data.cost, currency) })}
        </Note>
      )}
      <ErrorNote error={estimate.error ?? start.error} />
    </Confirm>
  );
}
