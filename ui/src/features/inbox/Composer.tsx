// Writes a reply or an internal note. Enter alone never sends.

import clsx from "clsx";
import { CornerUpLeft, Hand, StickyNote } from "lucide-react";
import { type KeyboardEvent, useRef, useState } from "react";
import { call, type TicketDetail, useAction } from "@/api";
import { ask, Button, Note, Segmented, Select, toast, useKept } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { useMentions } from "../colleagues/mentions";
import { noteTyping } from "../colleagues/presence";
import { ReplyHelp } from "./ReplyHelp";
import { ReplyWarnings } from "./ReplyWarnings";
import type { Actions } from "./useActions";
import { useArrival } from "./useFollowMerge";
import { useReplyDraft } from "./useReplyDraft";
import { askAboutInternal, useSending } from "./useSending";

const SEND_LABELS = { mail: "composer.send", helpdesk: "composer.sendNote", clipboard: "composer.copyDone" } as const;

export function Composer({ detail, actions }: { detail: TicketDetail; actions: Actions }) {
  const { t } = useTranslation();
  const { id } = detail.ticket;
  const note = useKept<string>(`note/${id}`);
  const [mode, setMode] = useState<"reply" | "note">(note.value ? "note" : "reply");
  const [picking, setPicking] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const draft = useReplyDraft(id);
  const field = useRef<HTMLTextAreaElement>(null);
  useArrival(id, note, field, () => setMode("note"));
  const route = detail.reply_route;
  const customers = route?.by === "mail" ? [route.to, ...(route.others ?? [])] : [];
  const to = [draft.to, chosen, ...customers].find((one): one is string => Boolean(one && customers.includes(one)));
  const isNote = mode === "note";
  const text = isNote ? (note.value ?? "") : draft.text;
  const setText = (typed: string) => (isNote ? note.set(typed || null) : draft.setText(typed, to));
  const addNote = useAction("tickets.note", {
    onSuccess: (action, { text }) => {
      if (note.read() === text) note.set(null);
      const undo = () => call("tickets.undo", { id: action }).then(() => note.set(note.read() ?? text));
      toast(t("composer.noteAdded"), { undo });
    },
  });
  const sending = useSending(detail, draft, actions.goBack);
  const mentions = useMentions(field, isNote ? text : "", setText);
  const copyAndFinish = () =>
    navigator.clipboard
      .writeText(text)
      .then(() => actions.apply({ type: "done", done: true }, t("composer.copied")), toast.error);
  const sendLabel = SEND_LABELS[route?.by ?? "clipboard"];
  const start = (next: typeof mode) => {
    setMode(next);
    field.current?.focus();
  };
  const chooseRecipient = (customer: string) => {
    if (!draft.text.trim()) return setChosen(customer);
    if (customer === to) return;
    ask({
      title: t("composer.readdress", { to: customer }),
      description: t("composer.readdressHint", { writtenFor: to }),
      confirmLabel: t("composer.useAnyway"),
      onConfirm: () => {
        setChosen(customer);
        draft.setText(draft.text, customer);
      },
    });
  };
  const insert = (more: string) => draft.append(more, to).then(() => field.current?.focus(), toast.error);
  const submit = () => {
    if (!text.trim() || sending.isPending || addNote.isPending) return;
    if (isNote) return addNote.mutate({ id, text });
    if (route) return sending.send(to);
    const internal = draft.stored?.internal_sources ?? [];
    if (internal.length > 0) askAboutInternal(internal.join(t("kit.semicolon")), copyAndFinish);
    else void copyAndFinish();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { key, ctrlKey, metaKey, currentTarget } = event;
    if (key === "Enter" && (ctrlKey || metaKey)) submit();
    else if (key === "/" && !isNote && /(^|\n)$/.test(text.slice(0, currentTarget.selectionStart))) setPicking(true);
    else if (key === "Tab" && !event.shiftKey && mentions.completeFirst) mentions.completeFirst();
    else return;
    event.preventDefault();
  };
  const group = t("inbox.tickets");
  useCommands([
    { group, title: t("composer.reply"), icon: CornerUpLeft, keys: "r", run: () => start("reply") },
    { group, title: t("composer.addNote"), icon: StickyNote, keys: "x", run: () => start("note") },
  ]);
  return (
    <div
      className={clsx(
        "m-3 mt-0 flex shrink-0 flex-col gap-1 rounded-lg border border-line-strong p-1.5 focus-within:border-accent",
        isNote && "bg-warning-soft",
      )}
    >
      <div className="flex items-center gap-2">
        <Segmented
          aria-label={t("composer.reply")}
          value={mode}
          onChange={start}
          options={choices("composer", ["reply", "note"])}
        />
        {route && !isNote && customers.length < 2 && (
          <span className="truncate text-faint text-sm">
            {to ? t("composer.sendTo", { to }) : t("composer.asNote")}
          </span>
        )}
        {to && !isNote && customers.length > 1 && (
          <Select
            aria-label={t("composer.recipient")}
            className="min-w-0"
            value={to}
            options={customers.toSorted().map((value) => ({ value, label: t("composer.sendTo", { to: value }) }))}
            onChange={chooseRecipient}
          />
        )}
      </div>
      {!isNote && <ReplyWarnings draft={draft} customers={customers.length} />}
      {!isNote && sending.isHeld && (
        <Note tone="warning" icon={Hand} title={t("composer.held")} className="text-sm">
          {t("composer.heldHint")}
          <div className="mt-1.5">
            <Button size="sm" onClick={() => sending.sendAnyway(to)}>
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
      <div className="flex flex-wrap items-center gap-1">
        {!isNote && (
          <ReplyHelp id={id} stored={draft.stored} onInsert={insert} picking={picking} onPicking={setPicking} />
        )}
        {mentions.choices}
        <Button size="sm" className="ml-auto" keys="mod+enter" disabled={!text.trim()} onClick={submit}>
          {t(isNote ? "composer.addNote" : sendLabel)}
        </Button>
      </div>
    </div>
  );
}
