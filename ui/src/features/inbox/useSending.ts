// Sends a reply, and asks first where it rests on an internal article, or someone has written since it was begun.
import { useState } from "react";
import { call, type FullReply, invalidate, type TicketDetail, useAction } from "@/api";
import { leaveField, toast } from "@/kit";
import { t } from "@/locales";
import { askAboutInternal, UNDO_MS } from "../mail/sending";
import type { ReplyDraftState } from "./useReplyDraft";

type Choices = Pick<FullReply, "to" | "cc" | "files" | "afterwards">;

export function useSending(
  { ticket: { id }, last_word }: TicketDetail,
  draft: ReplyDraftState,
  { onSent, onUndone }: { onSent: (reply: FullReply) => void; onUndone: () => void },
) {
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
    onSuccess: (entry, reply) => {
      void invalidate("drafts", "tickets");
      toast(t("composer.sending"), {
        timeoutMs: UNDO_MS,
        undone: t("mail.notGone"),
        undo: () => call("outbox.withdraw", { id: entry }).then(onUndone),
      });
      leaveField();
      onSent(reply);
    },
  });
  const send = (choices: Choices, upTo = seen) =>
    sending.mutate({ ...choices, id, text: draft.text, based_on: draft.text, seen: upTo });
  return {
    isPending: sending.isPending,
    isHeld,
    send: (choices: Choices) => send(choices),
    sendAnyway(choices: Choices): void {
      markSeen();
      send({ ...choices, afterwards: sending.variables?.afterwards }, last_word);
    },
  };
}
