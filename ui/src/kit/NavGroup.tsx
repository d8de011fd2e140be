// A run of sidebar links, hidden when it has none. One with a title can be folded, and stays so.
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useStored } from "./stored";

export function NavGroup({ id, title, children }: { id?: string; title?: string; children: ReactNode[] }) {
  const [state, setState] = useStored<"open" | "folded">(`nav.${id}`, "open");
  if (children.length === 0) return null;
  const isOpen = state === "open";
  return (
    <div className="flex flex-col">
      {title && (
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setState(isOpen ? "folded" : "open")}
          className="flex h-6 shrink-0 items-center gap-1 rounded-md px-2 font-medium text-faint text-sm hover:text-ink"
        >
          {title}
          <ChevronRight size={12} className={clsx(isOpen && "rotate-90")} />
        </button>
      )}
      {isOpen && children}
    </div>
  );
}
