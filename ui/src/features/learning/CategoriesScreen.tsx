// From tickets without labels to a shop's own categories.

import { FileUp, Inbox, Shapes } from "lucide-react";
import { useState } from "react";
import { pickFile, shownPath, type TicketSample, useAction, useCall, useFileDrop, useLiveTeam } from "@/api";
import {
  ask,
  Button,
  Checkbox,
  Confirm,
  EmptyState,
  ErrorNote,
  FileNotices,
  Note,
  NumberInput,
  noticesOf,
  PageBody,
  PageHeader,
  Pane,
  toast,
} from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { Preview } from "../import/Preview";
import { GUESS_EVERYTHING } from "../import/queue";
import { GroupRow } from "./GroupRow";
import { useProposal } from "./useProposal";

const MOST_GROUPS = 200;

function FileDialog({
  path,
  onFind,
  onClose,
}: {
  path: string;
  onFind: (source: TicketSample) => void;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const [options, setOptions] = useState(GUESS_EVERYTHING);
  const find = () => {
    onClose();
    onFind({ from: "path", path, options });
  };
  return (
    <Confirm
      open
      wide
      onClose={onClose}
      title={t("categories.title")}
      description={shownPath(path)}
      confirmLabel={t("categories.find")}
      onConfirm={find}
    >
      <Preview source={{ from: "path", path }} options={options} onChange={setOptions} />
    </Confirm>
  );
}

function AcceptDialog({ source, onClose }: { source: TicketSample; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { accepted, acceptedCount, replace } = useProposal();
  const [replaceStarters, setReplaceStarters] = useState(false);
  const [triageReview, setTriageReview] = useState(true);
  const { has_provider } = useLiveTeam();
  const adopt = useAction("learning.adopt_categories", {
    onError: undefined,
    onSuccess: ({ new_categories }) => {
      replace(null);
      toast(t("categories.accepted", { count: new_categories.length }));
      void navigate({ to: "/inbox" });
    },
  });
  return (
    <Confirm
      open
      onClose={onClose}
      title={t("categories.accept", { count: acceptedCount })}
      description={`${t("categories.acceptHint")} ${has_provider ? t("categories.costHint") : ""}`}
      confirmLabel={t("topics.publish")}
      busy={adopt.isPending}
      onConfirm={() =>
        adopt.mutate({ source, categories: accepted, replace_starters: replaceStarters, triage_review: triageReview })
      }
    >
      <Checkbox label={t("categories.replaceStarters")} checked={replaceStarters} onChange={setReplaceStarters} />
      <Checkbox label={t("categories.triageReview")} checked={triageReview} onChange={setTriageReview} />
      <ErrorNote error={adopt.error} />
    </Confirm>
  );
}

export default function CategoriesScreen() {
  const { t } = useTranslation();
  const { proposal, groups, acceptedCount, isEdited, edit, replace } = useProposal();
  const [path, setPath] = useState<string | null>(null);
  const [isAccepting, setAccepting] = useState(false);
  const hasTickets = Boolean(useCall("tickets.counts", null).data?.all);
  const hasModel = useCall("learning.routing", null).data?.has_model ?? true;
  const download = useAction("learning.download");
  const search = useAction("learning.propose_categories", {
    onError: undefined,
    onSuccess: (found, { source }) => replace({ ...found, source }),
  });
  const unlessEdited = (onConfirm: () => void) =>
    isEdited
      ? ask({
          title: t("categories.discardTitle"),
          description: t("categories.discardHint"),
          confirmLabel: t("categories.discard"),
          onConfirm,
        })
      : onConfirm();
  const find = (source: TicketSample, count: number | null = null) =>
    unlessEdited(() => search.mutate({ source, count, offline: false }));
  useFileDrop(([dropped]) => setPath(dropped ?? null));
  const busy = search.isPending;
  const total = proposal?.categories.reduce((sum, { size }) => sum + size, 0) ?? 0;
  const possible = (count: number) => Math.max(2, Math.min(count, MOST_GROUPS, Math.floor(total / 2)));
  const sources = (
    <>
      <Button icon={FileUp} disabled={busy} onClick={() => pickFile().then(setPath)}>
        {t("categories.fromFile")}
      </Button>
      <Button icon={Inbox} disabled={busy || !hasTickets} onClick={() => find({ from: "inbox" })}>
        {t("categories.fromInbox")}
      </Button>
    </>
  );
  const actions = proposal && (
    <>
      <Button variant="ghost" disabled={busy} onClick={() => unlessEdited(() => replace(null))}>
        {t("categories.startOver")}
      </Button>
      <Button variant="primary" disabled={busy || acceptedCount === 0} onClick={() => setAccepting(true)}>
        {t("categories.accept", { count: acceptedCount })}
      </Button>
    </>
  );
  const getModel = (
    <Button size="sm" disabled={download.isSuccess} onClick={() => download.mutate({ mirror: null, folder: null })}>
      {t("learning.download")}
    </Button>
  );
  return (
    <Pane>
      <PageHeader title={t("categories.title")} actions={actions} />
      <ErrorNote error={search.error} className="m-4 mb-0" />
      {!hasModel && (
        <Note className="m-4 mb-0" action={getModel}>
          {t("categories.noModel")}
        </Note>
      )}
      {proposal && !busy ? (
        <PageBody>
          <div className="flex flex-col gap-3">
            <div className="flex items-start gap-6">
              <p className="flex-1 text-muted">{t("categories.hint", { count: total })}</p>
              <div className="flex items-start gap-2">
                <span className="whitespace-nowrap pt-1 text-muted">{t("categories.howMany")}</span>
                <NumberInput
                  whole
                  aria-label={t("categories.howMany")}
                  className="w-16"
                  value={proposal.categories.length}
                  onCommit={(count) => find(proposal.source, count === null ? null : possible(count))}
                />
              </div>
            </div>
            {proposal.naming_fault && (
              <Note tone="warning" title={t("categories.namingFailed")}>
                {wordFault(proposal.naming_fault)}
              </Note>
            )}
            <FileNotices notices={noticesOf(proposal.report)} />
            <ul className="border-t">
              {groups.map((group) => (
                <GroupRow key={group.index} group={group} all={groups} onEdit={edit} />
              ))}
            </ul>
          </div>
        </PageBody>
      ) : (
        <EmptyState
          icon={Shapes}
          title={t(busy ? "categories.finding" : "categories.empty")}
          description={t(busy ? "categories.findingHint" : "categories.emptyHint")}
          action={!busy && sources}
        />
      )}
      {path && <FileDialog path={path} onFind={find} onClose={() => setPath(null)} />}
      {isAccepting && proposal && <AcceptDialog source={proposal.source} onClose={() => setAccepting(false)} />}
    </Pane>
  );
}
