// Learns from a file of labelled tickets, after a look at its columns.

import { useState } from "react";
import { shownPath, useAction } from "@/api";
import { Checkbox, Confirm, Dialog, ErrorNote, FileNotices, noticesOf } from "@/kit";
import { useTranslation } from "@/locales";
import { Preview } from "../import/Preview";
import { GUESS_EVERYTHING } from "../import/queue";

export function HistoryDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const { t } = useTranslation();
  const [options, setOptions] = useState(GUESS_EVERYTHING);
  const [addCategories, setAddCategories] = useState(false);
  const learn = useAction("learning.learn", { onError: undefined });
  if (learn.data) {
    const { added, unlabelled, unknown, report } = learn.data;
    const leftOut = Object.values(unknown).reduce((sum, rows) => sum + rows, unlabelled.length);
    return (
      <Dialog
        open
        onClose={onClose}
        title={t("learning.learned", { count: added })}
        description={
          leftOut > 0 && `${t("learning.leftOut", { count: leftOut })} ${Object.keys(unknown).slice(0, 10).join(", ")}`
        }
      >
        <FileNotices notices={noticesOf(report)} />
      </Dialog>
    );
  }
  return (
    <Confirm
      open
      wide
      onClose={onClose}
      title={t("learning.addHistory")}
      description={shownPath(path)}
      confirmLabel={t("learning.learn")}
      busy={learn.isPending}
      onConfirm={() => learn.mutate({ path, options, add_categories: addCategories })}
    >
      <Preview labelled source={{ from: "path", path }} options={options} onChange={setOptions} />
      <Checkbox label={t("learning.addCategories")} checked={addCategories} onChange={setAddCategories} />
      <ErrorNote error={learn.error} />
    </Confirm>
  );
}
