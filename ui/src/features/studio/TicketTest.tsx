// A ticket, typed or picked from the inbox, through the live version and the draft.

import { Inbox, ListFilter, Play } from "lucide-react";
import { useState } from "react";
import { skipToken, type TicketRow, type TriedTicket, useAction, useCall, useLiveTeam } from "@/api";
import { Button, Checkbox, Chip, EmptyState, ErrorNote, Input, Note, Picker, Scroller, Textarea, useKept } from "@/kit";
import { useTranslation } from "@/locales";
import { TrialSteps } from "./TrialSteps";
import type { Draft } from "./useDraft";

const TICKETS_OFFERED = 500;

interface TicketTestProps {
  draft: Draft;
  /** Its result stays while another part is open. */
  hidden: boolean;
  /** The drafter is open, so a reply is wanted. */
  draftsReply: boolean;
}

function InboxPicker({ onPick }: { onPick: (ticket: TicketRow) => void }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const tickets = useCall("tickets.list", open ? { view: { name: "all" }, limit: TICKETS_OFFERED } : skipToken).data;
  return (
    <Picker
      open={open}
      onOpenChange={setOpen}
      trigger={<Button icon={Inbox}>{t("studio.test.pick")}</Button>}
      placeholder={t("studio.test.pick")}
      options={(tickets ?? []).map((ticket) => ({ value: ticket, label: `#${ticket.number} ${ticket.title}` }))}
      onPick={onPick}
    />
  );
}

export function TicketTest({ draft, hidden, draftsReply }: TicketTestProps) {
  const { t } = useTranslation();
  const { has_provider } = useLiveTeam();
  const text = useKept<string>("studio/ticket");
  const sender = useKept<string>("studio/sender");
  const [picked, setPicked] = useState<TicketRow>();
  const [withReply, setWithReply] = useState<boolean>();
  const [isAsked, setIsAsked] = useState(false);
  const [triedDraft, setTriedDraft] = useState<string>();
  const trial = useAction("teams.try_ticket", { onMutate: draft.flush, onError: undefined });
  if (hidden) return null;

  const canDraft = has_provider && Boolean(draft.team?.triage?.draft);
  const draft_reply = canDraft && (withReply ?? draftsReply);
  const typed: TriedTicket = { from: "typed", text: text.value ?? "", sender: sender.value };
  const run = (row = picked, ask_classifier = isAsked) => {
    if (trial.isPending || !(row || text.value?.trim())) return;
    setTriedDraft(JSON.stringify(draft.team));
    trial.mutate({ ticket: row ? { from: "inbox", id: row.id } : typed, ask_classifier, draft_reply });
  };
  const askClassifier = (on: boolean) => {
    setIsAsked(on);
    run(picked, on);
  };
  const hasSenderRules = draft.team?.triage?.rules?.some(({ when }) => when.senders?.length);
  return (
    <>
      <div className="flex shrink-0 flex-col gap-2 border-b p-3">
        {picked ? (
          <div className="flex">
            <Chip icon={Inbox} name={`#${picked.number} ${picked.title}`} onRemove={() => setPicked(undefined)} />
          </div>
        ) : (
          <Textarea
            rows={3}
            aria-label={t("studio.test.text")}
            placeholder={t("studio.test.text")}
            value={text.value ?? ""}
            onChange={(event) => text.set(event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run()}
          />
        )}
        {!picked && (hasSenderRules || sender.value) && (
          <Input
            aria-label={t("studio.test.sender")}
            placeholder={t("studio.test.sender")}
            value={sender.value ?? ""}
            onChange={(event) => sender.set(event.target.value)}
          />
        )}
        {canDraft && <Checkbox label={t("studio.test.reply")} checked={draft_reply} onChange={setWithReply} />}
        {has_provider && (isAsked || trial.data?.draft.is_proved) && (
          <Checkbox label={t("studio.test.ask")} checked={isAsked} onChange={askClassifier} />
        )}
        <div className="flex justify-between gap-2">
          <InboxPicker
            onPick={(row) => {
              setPicked(row);
              run(row);
            }}
          />
          <Button icon={Play} busy={trial.isPending} disabled={!picked && !text.value?.trim()} onClick={() => run()}>
            {t("studio.test.run")}
          </Button>
        </div>
        <ErrorNote error={trial.error} />
      </div>
      {trial.data ? (
        <Scroller className="flex min-h-0 flex-1 flex-col gap-3 p-3" aria-label={t("studio.test.title")} role="region">
          {triedDraft !== JSON.stringify(draft.team) && <Note tone="warning">{t("studio.test.outdated")}</Note>}
          {!has_provider && <Note tone="warning">{t("studio.test.noModel")}</Note>}
          <TrialSteps trial={trial.data} />
        </Scroller>
      ) : (
        !trial.isPending && (
          <EmptyState icon={ListFilter} title={t("studio.test.title")} description={t("studio.test.hint")} />
        )
      )}
    </>
  );
}
