// Files dropped on the window. The part that they land on takes them, or else the open screen, or else the fallback.
import { type RefObject, useEffectEvent, useLayoutEffect, useState } from "react";
import { type FileDrag, onFileDrag } from "./transport";

interface Target {
  handle: (drag: FileDrag) => void;
  within?: RefObject<HTMLElement | null>;
}

const targets: Target[] = [];

function lands({ position }: FileDrag, { within }: Target): boolean {
  if (!within) return true;
  const under = position && document.elementFromPoint(position.x / devicePixelRatio, position.y / devicePixelRatio);
  return Boolean(under && within.current?.contains(under));
}

export async function startFileDrops(): Promise<void> {
  await onFileDrag((drag) => {
    const taker = targets.findLast((target) => lands(drag, target));
    for (const target of targets) target.handle(target === taker ? drag : { type: "leave" });
  });
}

/** Returns whether files are being held over the window, or over `within`. */
export function useFileDrop(
  onDrop: (paths: string[]) => void,
  { fallback = false, within }: { fallback?: boolean; within?: Target["within"] } = {},
): boolean {
  const [hovering, setHovering] = useState(false);
  const handle = useEffectEvent((drag: FileDrag) => {
    setHovering(drag.type === "enter" || drag.type === "over");
    if (drag.type === "drop" && drag.paths.length > 0) onDrop(drag.paths);
  });
  // Before the screen is painted, so that a drop on what is seen never goes to the fallback.
  useLayoutEffect(() => {
    const target = { handle: (drag: FileDrag) => handle(drag), within };
    targets.splice(fallback ? 0 : targets.length, 0, target);
    return () => void targets.splice(targets.indexOf(target), 1);
  }, [fallback, within]);
  return hovering;
}
