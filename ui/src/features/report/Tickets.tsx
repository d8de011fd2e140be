// A figure that leads to its tickets.
import type { ReactNode } from "react";
import { type Counted, type DeskFigures, useSession } from "@/api";
import { Link } from "@/kit/route";
import { formatDuration, formatNumber, formatPercent } from "@/locales/format";

export function Tickets({ of, className, children }: { of: Counted; className?: string; children?: ReactNode }) {
  const by = useSession().user.id;
  if (of.count === 0) return <span className="text-faint">{children ?? 0}</span>;
  return (
    <Link
      to="/inbox"
      search={{ view: "all", search: of.query, by }}
      className={className ?? "rounded-sm hover:text-accent-ink hover:underline"}
    >
      {children ?? formatNumber(of.count)}
    </Link>
  );
}

export const timeOf = (ms: number | null): string => (ms === null ? "–" : formatDuration(ms));

/** A miss never shows as 100%. */
export function shareMet({ met, missed }: DeskFigures): string {
  const all = met.count + missed.count;
  return all === 0 ? "–" : formatPercent(Math.min(met.count / all, missed.count > 0 ? 0.99 : 1));
}
