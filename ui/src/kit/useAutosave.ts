// Saves a moment after an edit, one save at a time, and also on opening, on leaving and after an outage.
import { useEffect, useRef, useState } from "react";
import { useSavingAgain } from "@/api";

/** The first render's `save` is kept, so it must read the latest edit itself. It must not reject. */
export function useAutosave(save: () => Promise<unknown>, afterMs: number) {
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const timer = useRef(0);
  const [flush] = useState(() => () => {
    clearTimeout(timer.current);
    saving.current = saving.current.then(save);
    return saving.current;
  });
  useEffect(() => {
    void flush();
    return () => void flush();
  }, [flush]);
  useSavingAgain(flush);
  const saveSoon = () => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(flush, afterMs);
  };
  return { flush, saveSoon };
}
