// Sends a reply, and asks first where it rests on an internal article, or someone has written since it was begun.
import { useState } from "react";
import { call, invalidate, type TicketDetail, useAction } from "@/api";
import { ask, leaveField, toast } from "@/kit";
import { t } from "@/locales";
import type { ReplyDraftState } from "./useReplyDraft";

const UNDO_MS = 8000;

export function askAboutInternal(titles: unknown, onConfirm: () => void): void {
  ask({
    title: t("errors.internal_source"),
    description: t("composer.internal", { titles }),
    confirmLabel: t("composer.useAnyway"),
    onConfirm,
  });
}

export function useSending({ ticket: { id }, last_word }: TicketDetail, draft: ReplyDraftState, onUndone: () => void) {
  // What arrives while a reply is being written is on the screen, but the writer's eyes are on their own text.
  const [seen, setSeen] = useState(last_word);
  const [isHeld, setHeld] = useState(false);
  const markSeen = () => {
    setSeen(last_word);
    setHeld(false);
  };
  if (!draft.text.trim() && (seen !== last_word || isHeld)) markSeen();
  const sending = useAction("outbox.send", {
    onMutate: draft.flush,
    onError: (error, reply) => {
      if (error.kind === "internal_source") {
        askAboutInternal(error.fields.titles, () => sending.mutate({ ...reply, despite_internal: true }));
      } else if (error.fields.what === "conversation") {
        setHeld(true);
        void invalidate("tickets");
      } else toast.error(error);
    },
    onSuccess: (entry) => {
      void invalidate("drafts");
      toast(t("composer.sending"), {
        timeoutMs: UNDO_MS,
        undo: () => call("outbox.withdraw", { id: entry }).then(onUndone),
      });
      leaveField();
    },
  });
  const send = (to: string | undefined, upTo = seen) =>
    sending.mutate({ id, text: draft.text, to, based_on: draft.text, seen: upTo });
  return {
    isPending: sending.isPending,
    isHeld,
    send: (to?: string) => send(to),
    sendAnyway(to?: string): void {
      markSeen();
      send(to, last_word);
    },
  };
}
