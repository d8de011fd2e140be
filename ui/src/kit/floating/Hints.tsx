// The one tooltip, which names the icon button that is hovered or has the keyboard's focus.
import { Tooltip } from "@base-ui/react/tooltip";
import { useEffect, useState } from "react";
import { Kbd } from "../Kbd";

const DELAY_MS = 400;

function useHinted(): HTMLElement | null {
  const [hinted, setHinted] = useState<HTMLElement | null>(null);
  useEffect(() => {
    let aimed: HTMLElement | null = null;
    let timer = 0;
    const hide = () => {
      clearTimeout(timer);
      setHinted(null);
    };
    const aim = (selector: string) => (event: Event) => {
      const button = event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
      if (button === aimed) return;
      aimed = button;
      hide();
      if (button) timer = window.setTimeout(() => button.isConnected && setHinted(button), DELAY_MS);
    };
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    document.addEventListener("pointerover", aim("[data-hint]"), options);
    document.addEventListener("focusin", aim("[data-hint]:focus-visible"), options);
    for (const name of ["pointerdown", "keydown", "focusout"]) document.addEventListener(name, hide, options);
    document.documentElement.addEventListener("pointerleave", hide, { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return hinted;
}

export default function Hints() {
  const button = useHinted();
  if (!button) return null;
  const keys = button.dataset.hint;
  return (
    <Tooltip.Root open>
      {/* A screen reader has the same words from the button. */}
      <Tooltip.Portal aria-hidden>
        <Tooltip.Positioner anchor={button} side="bottom" sideOffset={6} className="pointer-events-none z-50">
          <Tooltip.Popup className="floating flex max-w-80 items-center gap-2 px-2 py-1 text-sm">
            {button.getAttribute("aria-label")}
            {keys && <Kbd keys={keys} className="text-faint" />}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
