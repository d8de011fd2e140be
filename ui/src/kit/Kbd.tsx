// Shows a shortcut such as "mod+k" or "g i" as key caps.
import clsx from "clsx";

export const isMac: boolean = navigator.platform.startsWith("Mac");

const CAPS: Record<string, string> = {
  mod: isMac ? "⌘" : "Ctrl",
  alt: isMac ? "⌥" : "Alt",
  shift: "Shift",
  enter: "Enter",
  tab: "Tab",
  escape: "Esc",
  arrowup: "↑",
  arrowdown: "↓",
};

interface KbdProps {
  keys: string;
  /** Screen readers skip the keys otherwise, so that they are no part of a control's name. */
  spoken?: boolean;
  className?: string;
}

export function Kbd({ keys, spoken, className }: KbdProps) {
  return (
    <span className={clsx("inline-flex shrink-0 gap-0.5", className)} aria-hidden={!spoken}>
      {keys.split(" ").map((chord, position) => (
        <kbd
          key={position}
          className="h-4.5 min-w-4.5 rounded-sm border border-current/20 px-1 text-center font-normal font-sans text-xs"
        >
          {chord
            .split("+")
            .map((key) => CAPS[key] ?? key.toUpperCase())
            .join(" ")}
        </kbd>
      ))}
    </span>
  );
}
