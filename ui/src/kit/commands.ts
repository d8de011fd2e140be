// The command registry. The palette, the shortcuts and their help sheet all read it.
import { useLayoutEffect, useRef } from "react";
import type { MenuItem } from "./Menu";

export interface Command extends MenuItem {
  /** The heading it is listed under, in the user's language. */
  group: string;
  /** A key ("c", "?", "enter"), a chord ("mod+enter", "shift+j") or a sequence ("g i"), in lower case. */
  keys?: string;
  /** Further keys that do the same, and are not shown. */
  alsoKeys?: readonly string[];
  /** Also fires while a text field has focus. For chords only. */
  whileTyping?: boolean;
  /** Also fires while a dialog or a menu is open. */
  overLayers?: boolean;
  /** Fires again while its key is held, as moving does. */
  repeats?: boolean;
  /** Left out of the palette. */
  keyOnly?: boolean;
  keywords?: string;
}

interface Source {
  current: readonly Command[];
}

const screenSources = new Set<Source>();
const globalSources = new Set<Source>();

/** Offers `commands` while the component is mounted. A screen's keys win over `global` ones. */
export function useCommands(commands: readonly Command[], { global = false } = {}): void {
  const source = useRef(commands);
  useLayoutEffect(() => {
    source.current = commands;
  });
  useLayoutEffect(() => {
    const sources = global ? globalSources : screenSources;
    sources.add(source);
    return () => void sources.delete(source);
  }, [global]);
}

export function allCommands(): Command[] {
  return [...screenSources, ...globalSources].flatMap((source) => source.current);
}
