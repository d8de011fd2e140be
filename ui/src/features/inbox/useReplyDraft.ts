// A ticket's unsent reply, saved as it is typed, and never over a text that the writer has not seen.
import { useEffect, useRef, useState } from "react";
import { type ApiError, call, callQuery, isOutage, queryClient, toApiError, useCall } from "@/api";
import { toast, useAutosave, useKept } from "@/kit";
import { t } from "@/locales";

const AUTOSAVE_MS = 400;

interface Typed {
  text: string;
  /** The stored text that it began as. */
  based_on: string;
  to?: string;
}

export type ReplyDraftState = ReturnType<typeof useReplyDraft>;

const freshDraft = (id: string) => ({ ...callQuery("drafts.get", { id }), staleTime: 0 });

function reportUnsaved(error: unknown, text: string): void {
  const copy = { label: t("kit.copy"), run: () => void navigator.clipboard.writeText(text) };
  const { kind } = toApiError(error);
  if (kind === "not_found") toast(t("composer.ticketGone"), { detail: text, action: copy, timeoutMs: 0 });
  // The text is saved when an outage ends.
  else if (!isOutage(error)) toast.error(error);
}

export function useReplyDraft(id: string) {
  const stored = useCall("drafts.get", { id }, { placeholderData: undefined, staleTime: 0 }).data;
  const typed = useKept<Typed>(`reply/${id}`);
  const [refused, setRefused] = useState(false);
  const [tooLong, setTooLong] = useState<ApiError>();
  const lastOwn = useRef("");

  const save = async () => {
    const edit = typed.read();
    if (!edit) return;
    const query = freshDraft(id);
    try {
      await call("drafts.save", { id, ...edit });
      await queryClient.cancelQueries(query);
      await queryClient.fetchQuery(query).catch(() => undefined);
      lastOwn.current = edit.text;
      const now = typed.read();
      typed.set(now && (now.text !== edit.text || now.to !== edit.to) ? { ...now, based_on: edit.text } : null);
      setRefused(false);
      setTooLong(undefined);
    } catch (thrown) {
      const error = toApiError(thrown);
      const isTooLong = error.fault.code === "typed_length" || error.kind === "too_large";
      setTooLong(isTooLong ? error : undefined);
      if (error.fields.what === "draft") setRefused(true);
      else if (!isTooLong) reportUnsaved(error, edit.text);
    }
  };
  const { flush, saveSoon } = useAutosave(save, AUTOSAVE_MS);

  const write = (edit: Typed) => {
    typed.set(edit);
    saveSoon();
  };
  /** Adds a paragraph. A model's takes the place of its last one, and may have reached the store by itself. */
  const append = async (more: string, to?: string, inPlaceOf?: string) => {
    await flush();
    const saved = (await queryClient.fetchQuery(freshDraft(id))).text;
    const now = typed.read() ?? { text: saved, based_on: saved };
    if (inPlaceOf === undefined ? now.text === more : now.text.includes(more)) return;
    const added = now.text.trim() ? `${now.text.trimEnd()}\n\n${more}` : more;
    write({
      ...now,
      to,
      text: inPlaceOf && now.text.includes(inPlaceOf) ? now.text.replace(inPlaceOf, () => more) : added,
    });
  };
  const storedText = stored?.text ?? "";
  const hasEnclosures = Boolean(stored?.cc?.length || stored?.files?.length);
  const isModels = storedText === stored?.written;
  // A colleague's text never takes the place of one's own unasked, or Send would send theirs.
  useEffect(() => {
    const own = lastOwn.current;
    if (typed.read() || storedText.includes(own.trim())) return;
    lastOwn.current = "";
    if (!storedText || isModels) return;
    typed.set({ text: own, based_on: own });
    setRefused(true);
  }, [storedText, isModels, typed.read, typed.set]);
  return {
    stored,
    flush,
    append,
    text: typed.value?.text ?? storedText,
    hasEnclosures,
    /** Why the text is not saved. It holds for every key press, so it is no toast. */
    tooLong: typed.value ? tooLong : undefined,
    /** Whom it is for, once it has a text, a copy or a file. */
    to: typed.value?.to ?? (storedText || hasEnclosures ? stored?.to : null),
    setText: (text: string, to?: string) => write({ text, to, based_on: typed.value?.based_on ?? storedText }),
    /** Its copies were chosen for the customer before, so they go. */
    async readdress(to: string): Promise<void> {
      await flush();
      await call("drafts.enclose", { id, to });
      await queryClient.fetchQuery(freshDraft(id));
      const edit = typed.read();
      if (edit) write({ ...edit, to });
    },
    /** A colleague's text, which was saved while this one was being typed. */
    clash: refused && typed.value ? storedText : "",
    settleClash(text: string): void {
      setRefused(false);
      if (text === storedText) typed.set(null);
      else write({ text, to: typed.value?.to, based_on: storedText });
    },
  };
}
