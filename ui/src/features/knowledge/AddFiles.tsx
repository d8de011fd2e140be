// Asks how chosen or dropped files are to be added, and says what came of it.

import { useState } from "react";
import { shownPath, useAction } from "@/api";
import { Checkbox, Confirm, Dialog, ErrorNote, Field, FileNotices, Input, noticesOf, toast } from "@/kit";
import { useTranslation } from "@/locales";

export function AddFiles({ paths, onClose }: { paths: string[]; onClose: () => void }) {
  const { t } = useTranslation();
  const [category, setCategory] = useState("");
  const [internal, setInternal] = useState(false);
  const add = useAction("knowledge.add", {
    onError: undefined,
    onSuccess: (report) => {
      if (noticesOf(report).length > 0) return;
      toast(t("knowledge.added", { count: report.read }));
      onClose();
    },
  });
  if (add.data) {
    return (
      <Dialog open wide onClose={onClose} title={t("knowledge.added", { count: add.data.read })}>
        <FileNotices notices={noticesOf(add.data)} />
      </Dialog>
    );
  }
  return (
    <Confirm
      open
      onClose={onClose}
      title={t("knowledge.addFiles")}
      description={<span className="wrap-anywhere line-clamp-3">{paths.map(shownPath).join(", ")}</span>}
      confirmLabel={t("kit.add")}
      busy={add.isPending}
      onConfirm={() => add.mutate({ paths, category: category.trim() || null, internal: internal || null })}
    >
      <Field label={t("knowledge.category")}>
        <Input value={category} onChange={(event) => setCategory(event.target.value)} />
      </Field>
      <Checkbox label={t("knowledge.internalHint")} checked={internal} onChange={setInternal} />
      <ErrorNote error={add.error} />
    </Confirm>
  );
}
