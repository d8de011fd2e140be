// What the page needs from whatever shows it: Baton's own window, or a browser.
import type { Notice } from "../generated";

/** `lost` comes each time that the server cannot be reached; `pulse` only says that it is there. */
export type Heard = Notice | { type: "lost" } | { type: "pulse" };

export interface FileFilter {
  name: string;
  extensions: string[];
}

export type FileDrag = ({ type: "enter" | "over" | "leave" } | { type: "drop"; paths: string[] }) & {
  /** In the screen's own pixels. */
  position?: { x: number; y: number };
};

export interface Picking {
  multiple?: boolean;
  directory?: boolean;
  filters?: FileFilter[];
}

/** In a browser, a path is the handle of an upload or a download. */
export interface Host {
  call: (name: string, input: unknown) => Promise<unknown>;
  subscribe: (hear: (heard: Heard) => void) => Promise<void>;
  pick: (picking: Picking) => Promise<string[]>;
  pickSavePath: (suggestedName: string, filters?: FileFilter[]) => Promise<string | null>;
  onFileDrag: (listener: (drag: FileDrag) => void) => Promise<unknown>;
  openLink: (url: string) => Promise<void>;
  notify: (text: string) => void;
}
