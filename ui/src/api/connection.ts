// Where this page works, and how its line to a server and a database stands. It is without React, for the first file.
import type { Place } from "./generated";

export const isBrowser = !("__TAURI_INTERNALS__" in window);

/** Known before the first paint. A page that moves to another place is loaded anew. */
export const place: Place = { server: null, on_server: false };

interface Line {
  isLost: boolean;
  isDatabaseLost: boolean;
  uploads: number;
}

let line: Line = { isLost: false, isDatabaseLost: false, uploads: 0 };
let onUploadFailed: (error: unknown) => void = () => {};
const changes = new EventTarget();

function change(parts: Partial<Line>): void {
  line = { ...line, ...parts };
  changes.dispatchEvent(new Event("change"));
}

export const readLine = (): Line => line;

export function watchLine(listener: () => void): () => void {
  changes.addEventListener("change", listener);
  return () => changes.removeEventListener("change", listener);
}

export function setLost(isLost: boolean): void {
  if (isLost !== line.isLost) change({ isLost });
}

export function setDatabaseLost(isDatabaseLost: boolean): void {
  if (isDatabaseLost !== line.isDatabaseLost) change({ isDatabaseLost });
}

export function reportFailedUploads(report: (error: unknown) => void): void {
  onUploadFailed = report;
}

/** One that fails is reported, and then counts as a dialog that was dismissed. */
export async function whileUploading(upload: () => Promise<string[]>): Promise<string[]> {
  change({ uploads: line.uploads + 1 });
  try {
    return await upload();
  } catch (error) {
    onUploadFailed(error);
    return [];
  } finally {
    change({ uploads: line.uploads - 1 });
  }
}

/** A browser fetches a screen's code from the server, and never tries a failed import again. */
export async function whenCodeCanLoad(): Promise<void> {
  const isAway = () =>
    fetch("/healthz").then(
      ({ ok }) => !ok,
      () => true,
    );
  // Without its database a server refuses sockets and is not healthy, and still hands out code.
  const mayBeAway = () => isBrowser && line.isLost && !line.isDatabaseLost;
  while (mayBeAway() && (await isAway())) await new Promise((resolve) => setTimeout(resolve, 500));
}
