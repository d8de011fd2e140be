// The tickets that the draft places otherwise than the live version, by kind of change, and whom staff agree with.

import type { PlacementChange, StaffSide } from "@/api";
import { Badge, Disclosure, type Tone } from "@/kit";
import { PLACED_PARTS, usePlacedName } from "@/kit/placement";
import { Link } from "@/kit/route";
import { useTranslation } from "@/locales";
import { wordOr } from "@/locales/faults";
import { formatLabelled, formatNumber } from "@/locales/format";

const TONES: Record<StaffSide, Tone> = { draft: "success", live: "danger", neither: "warning" };
const SIDES = ["draft", "live", "neither"] as const;

function StaffBadges({ changes }: { changes: PlacementChange[] }) {
  const { t } = useTranslation();
  return SIDES.map((side) => {
    const count = changes.filter(({ staff_side }) => staff_side === side).length;
    const label = t(`evals.staffSides.${side}`);
    return (
      count > 0 && (
        <Badge key={side} tone={TONES[side]}>
          {changes.length > 1 ? formatLabelled(label, formatNumber(count)) : label}
        </Badge>
      )
    );
  });
}

export function Changes({ changes }: { changes: PlacementChange[] }) {
  const { t } = useTranslation();
  const placedName = usePlacedName();
  const wordChange = ({ live, draft }: PlacementChange) => {
    const parts = PLACED_PARTS.filter((part) => live[part] !== draft[part]).map((part) =>
      formatLabelled(t(`inbox.parts.${part}`), `${placedName(part, live[part])} → ${placedName(part, draft[part])}`),
    );
    if (live.needs_review !== draft.needs_review)
      parts.push(t(draft.needs_review ? "evals.toReview" : "evals.fromReview"));
    return parts.join(" · ");
  };
  const kinds = new Map<string, PlacementChange[]>();
  for (const change of changes) kinds.set(wordChange(change), [...(kinds.get(wordChange(change)) ?? []), change]);
  return [...kinds]
    .toSorted(([, one], [, other]) => other.length - one.length)
    .map(([kind, tickets]) => (
      <Disclosure
        key={kind}
        summary={
          <>
            <span className="font-medium text-ink tabular-nums">{formatNumber(tickets.length)}</span>
            <span className="min-w-0 flex-1">{kind}</span>
            <StaffBadges changes={tickets} />
          </>
        }
      >
        {tickets.map((change) => (
          <Link
            key={change.ticket_id}
            to="/inbox"
            search={{ view: "all", ticket: change.ticket_id }}
            className="block rounded-md p-1.5 hover:bg-hover"
          >
            <span className="line-clamp-2">{change.text}</span>
            <span className="text-faint text-sm">
              {wordOr(change.remark, change.reason)} <StaffBadges changes={[change]} />
            </span>
          </Link>
        ))}
      </Disclosure>
    ));
}
