// The draft as forms or YAML, its versions, and a pane that tries it.

import { FlaskConical, LayoutTemplate } from "lucide-react";
import { useMemo, useState } from "react";
import { type DraftView, useCall } from "@/api";
import {
  Badge,
  Button,
  Clash,
  Editor,
  IconButton,
  Loaded,
  Menu,
  PageHeader,
  Pane,
  Split,
  Tabs,
  useNarrowWindow,
} from "@/kit";
import { useSearchParams } from "@/kit/route";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { Consent } from "../tools/Consent";
import { Design } from "./Design";
import { findingsOf, ProblemsFooter } from "./Problems";
import { PublishDialog } from "./PublishDialog";
import { TestPane } from "./TestPane";
import { type Draft, useDraft } from "./useDraft";
import { useFileCommands } from "./useFileCommands";
import { Versions } from "./Versions";

const VIEWS = ["design", "yaml", "versions"] as const;
function Yaml({ draft }: { draft: Draft }) {
  const { t } = useTranslation();
  const { problems, warnings } = draft;
  const findings = useMemo(() => findingsOf({ problems, warnings }), [problems, warnings]);
  const located = useMemo(
    () => findings.map(({ line, text, severity }) => ({ line: line ?? 1, message: text, severity })),
    [findings],
  );
  return (
    <>
      <Editor
        fill
        label={t("studio.views.yaml")}
        language="yaml"
        value={draft.yaml}
        onChange={draft.setYaml}
        problems={located}
      />
      <ProblemsFooter located findings={findings} />
    </>
  );
}

function Studio({ saved }: { saved: DraftView }) {
  const { t } = useTranslation();
  const draft = useDraft(saved);
  const [params, setParams] = useSearchParams();
  const [publishing, setPublishing] = useState(false);
  const isNarrow = useNarrowWindow();
  const [testing, setTesting] = useState(false);
  const view = VIEWS.find((name) => name === params.view) ?? "design";
  const changed = !draft.settled || draft.yaml !== draft.live_yaml;
  const { templates, files } = useFileCommands(draft);
  const editor = view === "yaml" ? <Yaml draft={draft} /> : <Design draft={draft} />;
  const actions = (
    <>
      <Badge tone={changed ? "warning" : "neutral"}>
        {changed ? t("studio.changed") : t("studio.live", { version: draft.live_version })}
      </Badge>
      {isNarrow && view !== "versions" && (
        <IconButton
          icon={FlaskConical}
          label={t("studio.showTests")}
          aria-pressed={testing}
          onClick={() => setTesting(!testing)}
        />
      )}
      <Menu items={templates} trigger={<IconButton icon={LayoutTemplate} label={t("studio.template")} />} />
      <Menu items={files} />
      <Button
        variant="primary"
        disabled={!changed || Boolean(draft.clash)}
        onClick={() => draft.saveAll().then(setPublishing)}
      >
        {t("studio.publish")}
      </Button>
    </>
  );
  return (
    <Pane>
      <PageHeader title={t("studio.title")} actions={actions}>
        <Tabs
          className="ml-2"
          value={view}
          onChange={(view) => void draft.saveAll().then((isSaved) => isSaved && setParams({ view }))}
          options={choices("studio.views", VIEWS)}
        />
      </PageHeader>
      {draft.clash && <Clash {...draft.clash} className="m-3" />}
      <Consent tools={saved.team?.tools ?? {}} />
      {view === "versions" ? (
        <Versions />
      ) : isNarrow ? (
        <div className="flex min-h-0 flex-1">
          <Pane>{editor}</Pane>
          <div hidden={!testing} className="flex w-76 shrink-0 flex-col border-l">
            <TestPane draft={draft} />
          </div>
        </div>
      ) : (
        <Split id="studio" side="end" initial={340} min={280} restMin={488}>
          {editor}
          <TestPane draft={draft} />
        </Split>
      )}
      {publishing && <PublishDialog draft={draft} onClose={() => setPublishing(false)} />}
    </Pane>
  );
}

export default function StudioScreen() {
  return <Loaded query={useCall("teams.draft", null)}>{(saved) => <Studio saved={saved} />}</Loaded>;
}
