// The open ticket and the selection around it.
import { useEffect, useRef, useState } from "react";
import { callQuery, queryClient, type TicketRow } from "@/api";
import { useSearchParams } from "@/kit/route";

export type Cursor = ReturnType<typeof useCursor>;

interface Place {
  id: string | undefined;
  /** The ticket that the address named when it was last read. */
  seen: string | undefined;
  /** Nobody has chosen it, so it follows the top of a list that triage is still sorting. */
  followsTop?: boolean;
  /** Its row stays at this index while it is open, though a change has sorted it elsewhere. */
  heldAt?: number;
}

function withRowHeld(rows: readonly TicketRow[], { id, heldAt }: Place): readonly TicketRow[] {
  const held = heldAt === undefined ? undefined : rows.find((row) => row.id === id);
  return held ? rows.filter((row) => row !== held).toSpliced(heldAt ?? 0, 0, held) : rows;
}

/** `listed` is absent until this view's own list has come. */
export function useCursor(listed: readonly TicketRow[] | undefined) {
  const [params, setParams] = useSearchParams();
  // The address follows a moment later, and quick keys must not act on the ticket before.
  const [local, setLocal] = useState<Place>({ id: params.ticket, seen: params.ticket });
  const [chosen, setSelected] = useState<ReadonlySet<string>>(new Set());
  const rows = withRowHeld(listed ?? [], local);
  const ids = rows.map((row) => row.id);
  // What a search or a colleague has taken out of the list is not acted on.
  const selected: ReadonlySet<string> = new Set(chosen.size > 0 ? ids.filter((one) => chosen.has(one)) : []);
  const { id, followsTop } = local;
  const isSorting = rows.some(({ status }) => status === "new");
  if (local.seen !== params.ticket) {
    setLocal(params.ticket === id ? { ...local, seen: id } : { id: params.ticket, seen: params.ticket });
  } else if (ids[0] && (!id || (followsTop && (id !== ids[0] || !isSorting)))) {
    setLocal({ seen: local.seen, id: ids[0], followsTop: isSorting });
  }
  const index = id ? ids.indexOf(id) : -1;
  const show = (next: string | undefined) => setLocal(({ seen }) => ({ seen, id: next }));
  const open = (next: string | undefined) => {
    setSelected(new Set());
    show(next);
  };

  useEffect(() => {
    if (!followsTop) return;
    const stay = () => setLocal((place) => ({ ...place, followsTop: false }));
    const listening = new AbortController();
    for (const name of ["keydown", "pointerdown"])
      addEventListener(name, stay, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [followsTop]);
  const following = ids[index + 1];
  const openId = useRef(id);
  useEffect(() => {
    openId.current = id;
    const timer = setTimeout(() => setParams({ ticket: id }), 300);
    return () => clearTimeout(timer);
  }, [id, setParams]);
  useEffect(() => {
    if (following) void queryClient.prefetchQuery(callQuery("tickets.get", { id: following }));
  }, [following]);
  // An open ticket that leaves the list, by a reply or a colleague's hand, leaves a gap from which the keys go on.
  const gap = useRef({ id, index });
  useEffect(() => {
    if (index >= 0) gap.current = { id, index };
  }, [id, index]);
  const nextIndex = () => (index < 0 && gap.current.id === id ? gap.current.index : index + 1);

  const openOnly = id ? [id] : [];
  const targets = selected.size > 0 ? [...selected] : openOnly;
  const touched = new Set(targets);
  /** Goes on to the nearest ticket that the last action was not about. */
  const advance = () => {
    const untouched = (other: string) => !touched.has(other);
    open(ids.slice(nextIndex()).find(untouched) ?? ids.findLast(untouched) ?? id);
  };
  return {
    id,
    index,
    rows,
    selected,
    targets,
    targetRows: rows.filter((row) => touched.has(row.id)),
    open,
    select: (some: readonly string[]) => setSelected(new Set(some)),
    move: (step: 1 | -1) => open(ids[step > 0 ? nextIndex() : nextIndex() - (index < 0 ? 1 : 2)] ?? id),
    holdPlace: () => index >= 0 && setLocal((place) => ({ ...place, heldAt: index })),
    extendTo(to: number) {
      if (!ids[to]) return;
      const isGoingBack = id && selected.has(ids[to]) && Math.abs(to - index) === 1;
      if (isGoingBack) {
        setSelected(new Set([...selected].filter((other) => other !== id)));
      } else {
        const first = Math.max(0, Math.min(index, to));
        const last = Math.max(index, to);
        setSelected(new Set([...selected, ...ids.slice(first, last + 1)]));
      }
      show(ids[to]);
    },
    toggle: (one: string) =>
      setSelected(new Set(targets.includes(one) ? targets.filter((other) => other !== one) : [...targets, one])),
    advance,
    /** After slow work on that ticket, unless the person has gone on by themselves. */
    advanceFrom: (origin: string | undefined) => openId.current === origin && advance(),
  };
}
