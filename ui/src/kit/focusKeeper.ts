// Gives the focus a place when what held it is removed or disabled. The page would leave it nowhere.
import { leaveField } from "./FocusStart";

const LAYER = ".floating";
const OPEN_DIALOG = `${LAYER}[role=dialog]:not([data-closed], [data-toast])`;

function canHoldFocus(element: Element): boolean {
  return element.getClientRects().length > 0 && !element.matches(":disabled");
}

export function keepFocus(): void {
  let holder: HTMLElement | undefined;
  /** The last holder outside any floating layer. A menu's button counts for its items. */
  let opener: HTMLElement | undefined;
  let timer = 0;

  const restore = () => {
    const active = document.activeElement;
    if (!holder || (active && active !== document.body && canHoldFocus(active))) return;
    const wasInLayer = holder.closest(LAYER) !== null;
    if (canHoldFocus(holder)) {
      // A click on plain text took it, perhaps to select some.
      if (!wasInLayer) holder = undefined;
      return;
    }
    holder = undefined;
    const dialog = [...document.querySelectorAll<HTMLElement>(OPEN_DIALOG)].at(-1);
    const heir = dialog ?? (wasInLayer ? opener : undefined);
    if (heir && canHoldFocus(heir)) heir.focus({ preventScroll: true });
    else leaveField();
  };
  // A closing layer or a new screen may place the focus itself, and goes first.
  const restoreSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(restore);
  };
  const note = ({ target }: FocusEvent) => {
    if (!(target instanceof HTMLElement)) return;
    holder = target;
    const menuButtonId = target.closest("[role=menu]")?.getAttribute("aria-labelledby");
    const origin = (menuButtonId && document.getElementById(menuButtonId)) || target;
    if (!origin.closest(`${LAYER}, [data-base-ui-focus-guard]`)) opener = origin;
  };

  // WebKit sends no event when the focused element goes.
  const observer = new MutationObserver(() => {
    if (holder && (!holder.isConnected || holder.matches(":disabled"))) restoreSoon();
  });
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  document.addEventListener("focusin", note);
  document.addEventListener("focusout", restoreSoon);
}
