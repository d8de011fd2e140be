// Adds cases to a dataset, which it makes first where there is none.

import { useState } from "react";
import { type CaseSource, type CasesAdded, call, type EvalTarget, pickFile, useCall } from "@/api";
import { Checkbox, Confirm, Dialog, ErrorNote, Field, FileNotices, Input, Select, toast } from "@/kit";
import { useAgentOptions } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { formatDate } from "@/locales/format";

const SOURCES = ["corrections", "confirmed", "thumbs_down", "file", "none"] as const;

interface AddCasesProps {
  datasetId?: string;
  /** The one trace to add. The dataset is then chosen here. */
  run?: { id: string; isChat: boolean };
  onClose: () => void;
  onAdded?: (datasetId: string) => void;
}

async function sourceOf(from: (typeof SOURCES)[number]): Promise<CaseSource | null> {
  if (from === "file") return pickFile().then((path) => (path ? { from, path } : null));
  if (from === "none") return null;
  return from === "thumbs_down" ? { from } : { from: "tickets", accepted: from === "confirmed", days: null };
}

/** A choice is an agent's id, or starts with a slash, which no id does. */
function targetOf(choice: string): EvalTarget {
  if (choice === "/triage") return { kind: "triage" };
  if (choice === "/team") return { kind: "team" };
  return { kind: "agent", id: choice };
}

export function AddCases({ datasetId, run, onClose, onAdded }: AddCasesProps) {
  const { t } = useTranslation();
  const agents = useAgentOptions();
  const datasets = useCall("datasets.list", null).data ?? [];
  const [form, setForm] = useState({
    id: datasetId ?? "",
    name: formatDate(Date.now()),
    target: run?.isChat ? "/team" : "/triage",
    mask: true,
  });
  const [from, setFrom] = useState<(typeof SOURCES)[number]>("confirmed");
  const [error, setError] = useState<unknown>();
  const [report, setReport] = useState<CasesAdded>();
  const finish = (id: string) => {
    onAdded?.(id);
    onClose();
  };
  const duplicatesOf = ({ duplicates, updated, contradicted }: CasesAdded) =>
    [
      updated > 0 && t("evals.updated", { count: updated }),
      duplicates > 0 && t("evals.duplicates", { count: duplicates }),
      contradicted.length > 0 && t("evals.contradicted", { count: contradicted.length, text: contradicted[0] }),
    ]
      .filter(Boolean)
      .join(" ") || undefined;
  const add = async () => {
    const source = run ? ({ from: "run", id: run.id } as const) : await sourceOf(from);
    if (!source && from === "file") return;
    const id = form.id || (await call("datasets.create", { name: form.name, target: targetOf(form.target) }));
    setForm({ ...form, id });
    if (source) {
      const result = await call("datasets.add", { dataset_id: id, source, mask: form.mask });
      if (result.notices.length > 0) return setReport(result);
      toast(t("evals.added", { count: result.added }), { detail: duplicatesOf(result) });
    }
    finish(id);
  };
  if (report) {
    const title = t("evals.added", { count: report.added });
    return (
      <Dialog open wide onClose={() => finish(form.id)} title={title} description={duplicatesOf(report)}>
        <FileNotices notices={report.notices} />
      </Dialog>
    );
  }
  const usualTitle = t(datasetId ? "evals.addCases" : "evals.newDataset");
  const targets = [
    ...(["triage", "team"] as const).map((kind) => ({ value: `/${kind}`, label: t(`evals.targets.${kind}`) })),
    ...agents,
  ];
  return (
    <Confirm
      open
      onClose={onClose}
      title={run ? t("evals.asCase") : usualTitle}
      confirmLabel={t("kit.add")}
      onConfirm={() => add().catch(setError)}
    >
      {run && (
        <Field label={t("evals.datasets")}>
          <Select
            value={form.id}
            onChange={(id) => setForm({ ...form, id })}
            options={[
              { value: "", label: t("evals.newDataset") },
              ...datasets.map(({ id, name }) => ({ value: id, label: name })),
            ]}
          />
        </Field>
      )}
      {!form.id && (
        <>
          <Field label={t("kit.name")}>
            <Input
              value={form.name}
              onFocus={(event) => event.target.select()}
              onChange={(event) => setForm({ ...form, name: event.target.value })}
            />
          </Field>
          <Field label={t("evals.target")}>
            <Select value={form.target} options={targets} onChange={(target) => setForm({ ...form, target })} />
          </Field>
        </>
      )}
      {!run && (
        <Field label={t("evals.from")}>
          <Select value={from} onChange={setFrom} options={choices("evals.sources", SOURCES)} />
        </Field>
      )}
      <Checkbox label={t("evals.mask")} checked={form.mask} onChange={(mask) => setForm({ ...form, mask })} />
      <ErrorNote error={error} />
    </Confirm>
  );
}
