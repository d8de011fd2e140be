// Writes a reply or an internal note. Enter alone never sends.

import clsx from "clsx";
import { ChevronDown, CornerUpLeft, Hand, StickyNote } from "lucide-react";
import { type KeyboardEvent, useMemo, useRef, useState } from "react";
import { type AfterSending, call, type TicketDetail, useAction, useFileDrop } from "@/api";
import { Button, IconButton, Menu, Note, Segmented, toast, useKept } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { useMentions } from "../colleagues/mentions";
import { noteTyping } from "../colleagues/presence";
import { askAboutInternal } from "../mail/sending";
import { useRecipient } from "./Recipient";
import { ReplyHelp } from "./ReplyHelp";
import { ReplyWarnings } from "./ReplyWarnings";
import type { Actions } from "./useActions";
import { useEnclosures } from "./useEnclosures";
import { useArrival } from "./useFollowMerge";
import { useReplyDraft } from "./useReplyDraft";
import { useSending } from "./useSending";

const SEND_LABELS = { mail: "composer.send", helpdesk: "composer.sendNote", clipboard: "composer.copyDone" } as const;

export function Composer({ detail, actions }: { detail: TicketDetail; actions: Actions }) {
  const { t } = useTranslation();
  const { id } = detail.ticket;
  const note = useKept<string>(`note/${id}`);
  const [mode, setMode] = useState<"reply" | "note">(note.value ? "note" : "reply");
  const [picking, setPicking] = useState(false);
  const draft = useReplyDraft(id);
  const field = useRef<HTMLTextAreaElement>(null);
  useArrival(id, note, field, () => setMode("note"));
  const route = detail.reply_route;
  const { to, ...recipient } = useRecipient(route, draft);
  const isNote = mode === "note";
  const isMail = route?.by === "mail" && !isNote;
  const box = useRef<HTMLDivElement>(null);
  const dropArea = useMemo(() => (isMail ? box : { current: null }), [isMail]);
  const noteArea = useMemo(() => (isNote ? box : { current: null }), [isNote]);
  useFileDrop(() => toast(t("composer.noFilesInNotes")), { within: noteArea });
  const enclosures = useEnclosures(detail, draft.stored, to, dropArea);
  const text = isNote ? (note.value ?? "") : draft.text;
  const setText = (typed: string) => (isNote ? note.set(typed || null) : draft.setText(typed, to));
  const addNote = useAction("tickets.note", {
    onSuccess: (action, { text }) => {
      if (note.read() === text) note.set(null);
      const undo = () => call("tickets.undo", { id: action }).then(() => note.set(note.read() ?? text));
      toast(t("composer.noteAdded"), { undo });
    },
  });
  const sending = useSending(detail, draft, {
    onUndone: actions.goBack,
    onSent: ({ afterwards }) => {
      enclosures.clear();
      if (afterwards !== "unchanged") actions.moveOn();
    },
  });
  const mentions = useMentions(field, isNote ? text : "", setText);
  const copyAndFinish = () =>
    navigator.clipboard
      .writeText(text)
      .then(() => actions.apply({ type: "done", done: true }, t("composer.copied")), toast.error);
  const start = (next: typeof mode) => {
    setMode(next);
    field.current?.focus();
  };
  const insert = (more: string, inPlaceOf?: string) =>
    draft.append(more, to, inPlaceOf).then(() => field.current?.focus(), toast.error);
  const canSubmit = text.trim() !== "" && !enclosures.isPending && (isNote || !draft.tooLong);
  const submit = (afterwards?: AfterSending) => {
    if (!canSubmit || sending.isPending || addNote.isPending) return;
    if (isNote) return addNote.mutate({ id, text });
    if (route) return sending.send({ to, afterwards, ...enclosures.chosen });
    const internal = draft.stored?.internal_sources ?? [];
    if (internal.length > 0) askAboutInternal(internal.join(t("kit.semicolon")), copyAndFinish);
    else void copyAndFinish();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { key, ctrlKey, metaKey, shiftKey, currentTarget } = event;
    if (key === "Enter" && (ctrlKey || metaKey)) submit(shiftKey ? "done" : undefined);
    else if (key === "/" && !isNote && /(^|\n)$/.test(text.slice(0, currentTarget.selectionStart))) setPicking(true);
    else if (key === "Tab" && !shiftKey && mentions.completeFirst) mentions.completeFirst();
    else return;
    event.preventDefault();
  };
  const group = t("inbox.tickets");
  useCommands([
    { group, title: t("composer.reply"), icon: CornerUpLeft, keys: "r", run: () => start("reply") },
    { group, title: t("composer.addNote"), icon: StickyNote, keys: "x", run: () => start("note") },
  ]);
  const otherWays = [
    { title: t("composer.sendDone"), keys: "mod+shift+enter", run: () => submit("done") },
    { title: t("composer.sendOpen"), run: () => submit("unchanged") },
  ];
  return (
    <div
      ref={box}
      className={clsx(
        "m-3 mt-0 flex shrink-0 flex-col gap-1 rounded-lg border border-line-strong p-1.5 focus-within:border-accent",
        isNote && "bg-warning-soft",
        enclosures.hovering && "border-accent! border-dashed bg-accent-soft",
      )}
    >
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <Segmented
          aria-label={t("composer.reply")}
          value={mode}
          onChange={start}
          options={choices("composer", ["reply", "note"])}
        />
        {!isNote && recipient.shown}
        {isMail && enclosures.copyButtons}
      </div>
      {isMail && enclosures.copyLine}
      {!isNote && <ReplyWarnings draft={draft} customers={enclosures.chosen.cc.length > 0 ? 1 : recipient.count} />}
      {!isNote && sending.isHeld && (
        <Note tone="warning" icon={Hand} title={t("composer.held")} className="text-sm">
          {t("composer.heldHint")}
          <div className="mt-1.5">
            <Button size="sm" onClick={() => sending.sendAnyway({ to, ...enclosures.chosen })}>
              {t("composer.sendAnyway")}
            </Button>
          </div>
        </Note>
      )}
      <textarea
        ref={field}
        rows={text.length > 120 || text.includes("\n") ? 8 : 3}
        aria-label={t(`composer.${mode}`)}
        placeholder={t(`composer.${mode}Placeholder`)}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onInput={noteTyping}
        onSelect={mentions.followCaret}
        onKeyDown={onKeyDown}
        className="resize-none px-1.5 py-1 outline-none"
      />
      {isMail && detail.signature && (
        <p title={detail.signature} className="truncate px-1.5 text-faint text-sm">
          {detail.signature.replaceAll(/\n+/g, " · ")}
        </p>
      )}
      {isMail && enclosures.fileChips}
      <div className="flex flex-wrap items-center gap-1">
        {!isNote && (
          <ReplyHelp id={id} to={to} stored={draft.stored} onInsert={insert} picking={picking} onPicking={setPicking} />
        )}
        {isMail && enclosures.button}
        {mentions.choices}
        <div className="ml-auto flex gap-1">
          <Button size="sm" keys="mod+enter" disabled={!canSubmit} onClick={() => submit()}>
            {t(isNote ? "composer.addNote" : SEND_LABELS[route?.by ?? "clipboard"])}
          </Button>
          {isMail && (
            <Menu
              items={otherWays}
              trigger={
                <IconButton
                  size="sm"
                  variant="secondary"
                  icon={ChevronDown}
                  label={t("composer.otherWays")}
                  disabled={!canSubmit}
                />
              }
            />
          )}
        </div>
      </div>
    </div>
  );
}
