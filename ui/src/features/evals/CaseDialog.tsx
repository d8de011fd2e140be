// Writes or edits one case: its turns, its text, its checks and a note.

import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { type CaseBody, type Check, call, type Dataset, type StoredCase, skipToken, useAction, useCall } from "@/api";
import { Button, Clash, Dialog, ErrorNote, Field, Input, Note, Section, Textarea, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { formatList } from "@/locales/format";
import { shownNames } from "@/locales/names";
import { CheckForm } from "./CheckForm";
import { Turns } from "./Turns";

export function CaseDialog({
  dataset,
  stored,
  onClose,
}: {
  dataset: Dataset;
  stored?: StoredCase<CaseBody>;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const blank: Check = { kind: dataset.target.kind === "triage" ? "category" : "contains", name: "", value: "" };
  const [body, setBody] = useState<CaseBody>(stored?.body ?? { text: "", checks: [blank], note: "", recordings: [] });
  const add = useAction("datasets.add", {
    onSuccess: ({ added, updated }) => {
      if (added === 0) toast(t(updated > 0 ? "evals.caseMerged" : "evals.caseThere"));
      onClose();
    },
    onError: undefined,
  });
  const edit = useAction("datasets.edit", { onSuccess: onClose, onError: undefined });
  const dataset_id = dataset.id;
  const remove = ({ id, body }: StoredCase<CaseBody>) => {
    const undo = () => call("datasets.add", { dataset_id, source: { from: "written", body }, mask: false });
    edit.mutateAsync({ dataset_id, id, body: null }).then(
      () => toast(t("evals.caseRemoved"), { undo }),
      () => undefined,
    );
  };
  const addAsNew = () => add.mutate({ dataset_id, source: { from: "written", body }, mask: false });
  const save = () => (stored ? edit.mutate({ dataset_id, id: stored.id, body }) : addAsNew());
  // An edit gives a case a new id, so a colleague's version is known by its text.
  const isOvertaken = edit.error?.kind === "not_found";
  const cases = useCall("datasets.cases", isOvertaken ? { id: dataset_id } : skipToken).data;
  const theirs = cases?.find((other) => other.body.text === stored?.body.text);
  const keepMine = () => (theirs ? edit.mutate({ dataset_id, id: theirs.id, body }) : addAsNew());
  const footer = (
    <>
      {stored && (
        <Button className="mr-auto" variant="danger" icon={Trash2} onClick={() => remove(stored)}>
          {t("kit.remove")}
        </Button>
      )}
      <Button onClick={onClose}>{t("kit.cancel")}</Button>
      <Button type="submit" variant="primary">
        {t("kit.save")}
      </Button>
    </>
  );
  const { checks, recordings } = body;
  return (
    <Dialog open wide onClose={onClose} title={t("evals.case")} footer={footer} onSubmit={save}>
      {isOvertaken && <Clash theirs={theirs?.body ?? ""} mine={body} onKeepMine={keepMine} onKeepTheirs={onClose} />}
      <Turns turns={body.history ?? []} onChange={(history) => setBody({ ...body, history })} />
      <Field label={t("evals.text")}>
        <Textarea value={body.text} onChange={(event) => setBody({ ...body, text: event.target.value })} />
      </Field>
      {dataset.target.kind === "triage" && (
        <Field label={t("studio.test.sender")}>
          <Input
            value={body.sender ?? ""}
            onChange={(event) => setBody({ ...body, sender: event.target.value || undefined })}
          />
        </Field>
      )}
      <Section
        compact
        title={t("evals.checks")}
        actions={
          <Button
            size="sm"
            variant="ghost"
            icon={Plus}
            onClick={() => setBody({ ...body, checks: [...checks, blank] })}
          >
            {t("evals.addCheck")}
          </Button>
        }
      >
        {checks.map((check, at) => (
          <CheckForm
            key={at}
            check={check}
            onChange={(next) => setBody({ ...body, checks: checks.with(at, next) })}
            onRemove={() => setBody({ ...body, checks: checks.toSpliced(at, 1) })}
          />
        ))}
      </Section>
      <Field label={t("evals.note")}>
        <Input value={body.note} onChange={(event) => setBody({ ...body, note: event.target.value })} />
      </Field>
      {body.photos && <Note>{t("evals.photos", { names: formatList(body.photos.map(({ name }) => name)) })}</Note>}
      {recordings.length > 0 && (
        <Note>
          {t("evals.recordings", { tools: shownNames("tool", [...new Set(recordings.map(({ tool }) => tool))]) })}
        </Note>
      )}
      <ErrorNote error={add.error ?? (isOvertaken ? null : edit.error)} />
    </Dialog>
  );
}
