// Brief messages at the foot of the window, and the stack of actions that can still be undone.
import { Toast } from "@base-ui/react/toast";
import { isOutage } from "@/api/errors";
import { t } from "@/locales";
import { describeError } from "./describeError";

interface ToastOptions {
  detail?: string;
  /** Adds an Undo button, and makes this the action that Ctrl+Z takes back. */
  undo?: () => unknown;
  /** What is said after the undo, in place of the title. */
  undone?: string;
  /** It tells of something that the user did not do. */
  isNews?: boolean;
  action?: { label: string; run: () => void };
  timeoutMs?: number;
}

export const toastManager = Toast.createToastManager();
const UNDO_DEPTH = 50;
const undoable: Array<() => Promise<void>> = [];
let lastUndoToast: string | undefined;
/** By their cause. */
const errorToasts = new Map<string, string>();

function remember(undo: () => unknown, title: string, close: () => void): () => Promise<void> {
  const takeBack = async () => {
    const position = undoable.indexOf(takeBack);
    if (position < 0) return;
    undoable.splice(position, 1);
    close();
    try {
      await undo();
      toast(t("kit.undone"), { detail: title, timeoutMs: 2000 });
    } catch (error) {
      toast.error(error);
    }
  };
  if (undoable.push(takeBack) > UNDO_DEPTH) undoable.shift();
  return takeBack;
}

export function toast(title: string, options: ToastOptions = {}): void {
  const { detail, undo, undone = title, isNews, action, timeoutMs = 5000 } = options;
  const close = () => toastManager.close(id);
  const button = undo ? { label: t("kit.undo"), run: remember(undo, undone, close) } : action;
  const onClick = () => {
    close();
    button?.run();
  };
  const actionProps = button && { children: button.label, onClick };
  const id = toastManager.add({
    type: isNews ? "news" : undefined,
    title,
    description: detail,
    timeout: timeoutMs,
    actionProps,
  });
  if (!undo) return;
  // Working down a list would otherwise pile up one toast a ticket.
  if (lastUndoToast) toastManager.close(lastUndoToast);
  lastUndoToast = id;
}

toast.error = (error: unknown): void => {
  const { title, detail } = describeError(error);
  const id = toastManager.add({ type: "error", title, description: detail, timeout: 10_000 });
  // One toast says what fails again and again. In an outage everything fails alike.
  const cause = isOutage(error) ? "outage" : `${title} ${detail}`;
  const earlier = errorToasts.get(cause);
  if (earlier) toastManager.close(earlier);
  errorToasts.set(cause, id);
};

toast.warning = (title: string, detail: string): void => {
  toastManager.add({ type: "error", title, description: detail, timeout: 15_000 });
};

export async function undoLast(): Promise<void> {
  await undoable.at(-1)?.();
}
