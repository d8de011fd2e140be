// Tells the server where this window is, for as long as someone is using it.
import { call, place } from "@/api";

const REPEAT_MS = 10_000;
/** After this long without a key or the pointer, a person is away, and is given no ticket. */
const AWAY_AFTER_MS = 5 * 60_000;
const TYPING_MS = 4000;
/** Someone who is only passing through a list has not opened each ticket. */
const SETTLE_MS = 150;

const here = { window: String(Math.random()), ticket_id: null as string | null, typing: false };
let activeAt = Date.now();
let settling = 0;
let typingEnds = 0;

function report(): void {
  if (!place.on_server || Date.now() - activeAt > AWAY_AFTER_MS) return;
  call("presence.report", here).catch(() => undefined);
}

function change(parts: Partial<typeof here>): void {
  Object.assign(here, parts);
  clearTimeout(settling);
  settling = window.setTimeout(report, SETTLE_MS);
}

export function lookAt(ticketId: string | null): void {
  change({ ticket_id: ticketId, typing: false });
}

export function noteTyping(): void {
  if (!here.typing) change({ typing: true });
  clearTimeout(typingEnds);
  typingEnds = window.setTimeout(() => change({ typing: false }), TYPING_MS);
}

export function startReporting(): () => void {
  const ending = new AbortController();
  const noteActive = () => {
    activeAt = Date.now();
  };
  for (const name of ["keydown", "pointermove", "pointerdown"]) {
    addEventListener(name, noteActive, { capture: true, passive: true, signal: ending.signal });
  }
  const repeating = setInterval(report, REPEAT_MS);
  report();
  return () => {
    ending.abort();
    clearInterval(repeating);
  };
}
