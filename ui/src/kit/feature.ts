// What a feature adds to the shell. Each `features/<name>/feature.ts` exports one `feature`, and is found by itself.
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Role } from "@/api";
import type { TextKey } from "@/locales";

interface Page {
  /** Who sees it; everyone if left out. The backend checks each call again. */
  roles?: readonly Role[];
  /** It makes no sense on one's own computer. */
  serverOnly?: boolean;
}

interface Loadable {
  /** `() => import("./SomeScreen")`, whose default export is the screen. */
  load: () => Promise<{ default: ComponentType }>;
}

interface Entry {
  label: TextKey;
  icon: LucideIcon;
  /** Lower comes first. */
  order: number;
}

export interface NavEntry extends Entry {
  group: "support" | "build";
  /** A sequence that goes there, such as "g i". */
  keys?: string;
  /** Shown at the link's right end, such as a count. */
  Trailing?: ComponentType;
  /** Shown at the top of the sidebar in place of the link. */
  Links?: ComponentType;
}

interface ScreenPlace extends Page {
  /** Such as "/runs" or "/runs/$id". */
  path: string;
  nav?: NavEntry;
}

/** Only the first screen gives a `Component`, which comes with the shell. */
export type Screen = ScreenPlace & (Loadable | { Component: ComponentType });

export interface SettingsPage extends Page, Loadable, Entry {
  /** The page is at /settings/<id>. */
  id: string;
}

export interface Feature {
  screens?: readonly Screen[];
  settings?: readonly SettingsPage[];
  /** Mounted on every screen, for commands and listeners that work anywhere. */
  Background?: ComponentType;
}
