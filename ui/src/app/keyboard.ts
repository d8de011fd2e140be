// Turns key presses into commands, and keeps an input method's keys away from the whole app.
import { isMac, leaveField } from "@/kit";
import { allCommands, type Command } from "@/kit/commands";

const SEQUENCE_MS = 1500;
const TEXT_FIELD = "input, textarea, select, [contenteditable=true]";
const LEFT_BY_ESCAPE = `${TEXT_FIELD}, article`;
const FLOATING_LAYER = ".floating:not([data-closed], [data-toast])";
const CONTROL = "button, a, summary, tr, [role=checkbox], [role=switch], [role=radio], [role=separator]";

let prefix = { chord: "", at: 0 };

// WebKit ends a composition before it sends the Enter that ended it; only keyCode 229 gives that Enter away.
function hideComposingKey(event: KeyboardEvent): void {
  if (event.isComposing || event.keyCode === 229) event.stopImmediatePropagation();
}

function chordOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  // Shift is part of how "?" or, on some layouts, "1" is typed.
  const shift = event.shiftKey && /^[a-z]/.test(key);
  const mod = isMac ? event.metaKey : event.ctrlKey;
  const other = isMac ? event.ctrlKey : event.metaKey;
  return [mod && "mod", other && "other", event.altKey && "alt", shift && "shift", key].filter(Boolean).join("+");
}

function commandsFor(target: Element, chord: string): Command[] {
  if (target.closest(FLOATING_LAYER) || document.querySelector(`${FLOATING_LAYER}[role=dialog]`)) {
    return allCommands().filter((command) => command.overLayers);
  }
  if ((chord === "enter" || chord === "space") && target.closest(CONTROL)) return [];
  const typing = target.closest(TEXT_FIELD) !== null;
  return allCommands().filter((command) => !command.disabled && (command.whileTyping || !typing));
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || ["Shift", "Control", "Alt", "Meta"].includes(event.key)) return;
  const chord = chordOf(event);
  const target = event.target instanceof Element ? event.target : document.body;
  if (chord === "escape" && target.closest(LEFT_BY_ESCAPE) && !target.closest(FLOATING_LAYER)) {
    leaveField();
    return;
  }
  const commands = commandsFor(target, chord);
  // A mistyped sequence does nothing, instead of running its last key as a command of its own.
  const typed = prefix.chord && event.timeStamp - prefix.at < SEQUENCE_MS ? `${prefix.chord} ${chord}` : chord;
  const startsSequence = commands.some(({ keys }) => keys?.startsWith(`${typed} `));
  prefix = { chord: startsSequence ? typed : "", at: event.timeStamp };

  const command = commands.find(({ keys, alsoKeys }) => keys === typed || alsoKeys?.includes(typed));
  if (!command) return;
  event.preventDefault();
  if (command.repeats || !event.repeat) command.run();
}

// The web view's own menu offers Back and Reload; it is only wanted for text.
function hideBrowserMenu(event: MouseEvent): void {
  const onField = event.target instanceof Element && event.target.closest(TEXT_FIELD);
  if (!onField && getSelection()?.isCollapsed) event.preventDefault();
}

export function startKeyboard(): void {
  window.addEventListener("keydown", hideComposingKey, { capture: true });
  window.addEventListener("keydown", runShortcut);
  window.addEventListener("contextmenu", hideBrowserMenu);
}
