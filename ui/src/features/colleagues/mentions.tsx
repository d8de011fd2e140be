// Offers colleagues' names after an @ in a note. The field keeps the focus, so a name can as well be typed in full.
import { AtSign } from "lucide-react";
import { type RefObject, useState } from "react";
import { flushSync } from "react-dom";
import { useCall, useSession } from "@/api";
import { Button } from "@/kit";
import { shownName } from "@/locales/names";

const MOST_OFFERED = 4;
const BEGUN = /(?<![A-Za-z0-9])[@＠]([^@＠\n]*)$/;

export function useMentions(
  field: RefObject<HTMLTextAreaElement | null>,
  text: string,
  setText: (text: string) => void,
) {
  const { user } = useSession();
  const members = useCall("members.list", null).data ?? [];
  const [caret, setCaret] = useState(0);
  const begun = BEGUN.exec(text.slice(0, caret))?.[1];
  const fits = (name: string) => begun !== undefined && name.toLowerCase().startsWith(begun.toLowerCase());
  const names = members.filter(({ id, name }) => id !== user.id && fits(name)).map(({ name }) => name);
  const complete = (name: string) => {
    const before = `${text.slice(0, caret - (begun?.length ?? 0))}${name} `;
    flushSync(() => setText(before + text.slice(caret)));
    field.current?.focus();
    field.current?.setSelectionRange(before.length, before.length);
    setCaret(before.length);
  };
  const choices = names.slice(0, MOST_OFFERED).map((name, place) => (
    <Button key={name} size="sm" icon={AtSign} keys={place === 0 ? "tab" : undefined} onClick={() => complete(name)}>
      {shownName("user", name)}
    </Button>
  ));
  const [first] = names;
  return {
    choices,
    followCaret: () => setCaret(field.current?.selectionStart ?? 0),
    /** Absent while no name fits. */
    completeFirst: first === undefined ? undefined : () => complete(first),
  };
}
