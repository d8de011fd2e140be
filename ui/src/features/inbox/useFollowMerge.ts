// A colleague has merged the open ticket into another: the pane goes there, and takes an unfinished note along.
import { type RefObject, useEffect, useEffectEvent } from "react";
import type { ApiError } from "@/api";
import { type Kept, toast, useKept } from "@/kit";
import { t } from "@/locales";

let moving: { from: string; to: string; wasTyping: boolean } | undefined;

/** Returns whether `error` only says that it was merged. */
export function useFollowMerge(id: string | undefined, error: ApiError | null, open: (id: string) => void): boolean {
  const holder = error?.fields.merged_into;
  const follow = useEffectEvent((to: string) => {
    if (id) moving = { from: id, to, wasTyping: document.activeElement instanceof HTMLTextAreaElement };
    open(to);
  });
  useEffect(() => {
    if (typeof holder === "string") follow(holder);
  }, [holder]);
  return holder !== undefined;
}

/** For the composer of the ticket that was followed to. Keys must not fall to the page, where they are commands. */
export function useArrival(
  id: string,
  note: Kept<string>,
  field: RefObject<HTMLTextAreaElement | null>,
  onNote: () => void,
): void {
  const left = useKept<string>(`note/${moving?.from}`);
  const arrive = useEffectEvent(() => {
    if (moving?.to !== id) return;
    const { wasTyping } = moving;
    moving = undefined;
    const carried = left.read();
    if (carried) {
      note.set([note.read(), carried].filter(Boolean).join("\n\n"));
      left.set(null);
      onNote();
    }
    if (wasTyping) field.current?.focus();
    if (wasTyping || carried) toast(t("inbox.mergedAway"));
  });
  useEffect(() => arrive(), []);
}
