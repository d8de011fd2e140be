// Previews one source, imports it and says what came of it.

import { useState } from "react";
import { type Imported, type ImportSource, shownPath, useAction } from "@/api";
import { Button, Confirm, Dialog, ErrorNote, FileNotices, noticesOf, Textarea, toast, useDebounced } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { Preview } from "./Preview";
import { finishImport, GUESS_EVERYTHING } from "./queue";

export default function ImportDialog({ source: given }: { source: ImportSource }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const [options, setOptions] = useState(GUESS_EVERYTHING);
  const withText = (typed: string): ImportSource => (given.from === "text" ? { from: "text", text: typed } : given);
  const settled = useDebounced(text);
  const outcome = ({ added, forgotten, report }: Imported) => ({
    title: t("imports.added", { count: added }),
    detail:
      [
        report.read > added + forgotten && t("imports.known", { count: report.read - added - forgotten }),
        forgotten > 0 && t("imports.forgotten", { count: forgotten }),
      ]
        .filter(Boolean)
        .join(" ") || undefined,
    notices: noticesOf(report),
  });
  const run = useAction("imports.run", {
    onError: undefined,
    onSuccess: (imported) => {
      navigate({ to: "/inbox", search: { view: "all" } });
      const { title, detail, notices } = outcome(imported);
      if (notices.length > 0) return;
      toast(title, { detail });
      finishImport();
    },
  });
  if (run.data) {
    const { title, detail, notices } = outcome(run.data);
    return (
      <Dialog
        open
        wide
        onClose={finishImport}
        title={title}
        description={detail}
        footer={<Button onClick={finishImport}>{t("kit.close")}</Button>}
      >
        <FileNotices notices={notices} />
      </Dialog>
    );
  }
  return (
    <Confirm
      open
      wide
      onClose={finishImport}
      title={t("imports.title")}
      description={given.from === "path" ? shownPath(given.path) : undefined}
      confirmLabel={t("imports.run")}
      autoFocus={given.from === "path"}
      busy={run.isPending}
      onConfirm={() => run.mutate({ source: withText(text), options })}
    >
      {given.from === "text" && (
        <Textarea
          rows={5}
          className="shrink-0"
          aria-label={t("imports.paste")}
          placeholder={t("imports.pastePlaceholder")}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      )}
      {(given.from !== "text" || settled.trim()) && (
        <Preview source={withText(settled)} options={options} onChange={setOptions} />
      )}
      <ErrorNote error={run.error} />
    </Confirm>
  );
}
