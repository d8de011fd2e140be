// Whether the window lacks the room for a third pane beside the sidebar.
import { useSyncExternalStore } from "react";

const NARROW = "(max-width: 1239px)";

function subscribe(onChange: () => void): () => void {
  const query = matchMedia(NARROW);
  query.addEventListener("change", onChange);
  return () => query.removeEventListener("change", onChange);
}

export function useNarrowWindow(): boolean {
  return useSyncExternalStore(subscribe, () => matchMedia(NARROW).matches);
}
