// Calls, notices, files and outside links, in the window and in a browser alike.
import { isBrowser, setDatabaseLost } from "./connection";
import { toApiError } from "./errors";
import type { Calls } from "./generated";
import { browser } from "./hosts/browser";
import type { FileFilter } from "./hosts/host";
import { tauri } from "./hosts/tauri";

export type { FileDrag, Heard } from "./hosts/host";

export type CallName = keyof Calls;
export type CallInput<Name extends CallName> = Calls[Name]["input"];
export type CallOutput<Name extends CallName> = Calls[Name]["output"];

const host = isBrowser ? browser : tauri;

/** Calls the backend. Rejects with an `ApiError`. */
export async function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  try {
    return (await host.call(name, input)) as CallOutput<Name>;
  } catch (thrown) {
    const error = toApiError(thrown);
    // No socket opens without the database, so a notice may never say it.
    if (error.kind === "database_unavailable") setDatabaseLost(true);
    throw error;
  }
}

export const { subscribe, pickSavePath, onFileDrag } = host;

/** Opens a web or mail address in the user's own browser or mail program. */
export const openLink = host.openLink;

/** A desktop notification. Where the desktop shows none, nothing happens. */
export const notifyDesktop = host.notify;

/** The chosen paths; none if the dialog was dismissed. */
export function pickFiles(filters?: FileFilter[]): Promise<string[]> {
  return host.pick({ multiple: true, filters });
}

export async function pickFile(filters?: FileFilter[]): Promise<string | null> {
  return (await host.pick({ filters }))[0] ?? null;
}

export async function pickFolder(): Promise<string | null> {
  return (await host.pick({ directory: true }))[0] ?? null;
}

/** A path as a person knows it: without the id of its upload. */
export function shownPath(path: string): string {
  return path.replace(/^upload:[^/]*\//, "");
}
