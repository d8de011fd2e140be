// The rows of a view.

import clsx from "clsx";
import type { MouseEvent } from "react";
import { VirtualList } from "@/kit";
import { useMemberName } from "@/kit/people";
import { useCategoryName } from "@/kit/teamParts";
import { useTranslation } from "@/locales";
import { Row } from "./Row";
import type { Cursor } from "./useCursor";

export function TicketList({
  cursor,
  showsState,
  onEndReached,
}: {
  cursor: Cursor;
  showsState: boolean;
  onEndReached: () => void;
}) {
  const memberName = useMemberName();
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const click = (event: MouseEvent, id: string, index: number) => {
    if (event.shiftKey) cursor.extendTo(index);
    else if (event.ctrlKey || event.metaKey) cursor.toggle(id);
    else cursor.open(id);
  };
  return (
    <VirtualList
      role="listbox"
      aria-multiselectable
      aria-label={t("inbox.tickets")}
      tabIndex={0}
      className="group/list outline-none"
      items={cursor.rows}
      itemKey={(row) => row.id}
      aria-activedescendant={cursor.index >= 0 ? `ticket-${cursor.id}` : undefined}
      rowHeight={52}
      activeIndex={cursor.index}
      onEndReached={onEndReached}
    >
      {(row, index) => {
        const current = row.id === cursor.id;
        const selected = cursor.selected.has(row.id);
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the keys
          <div
            id={`ticket-${row.id}`}
            role="option"
            aria-selected={current || selected}
            onClick={(event) => click(event, row.id, index)}
            className={clsx(
              "flex h-full select-none gap-2 border-b border-l-2 pt-1.5 pr-3 pl-3.5",
              current || selected ? "bg-selected" : "hover:bg-hover",
              current
                ? "-outline-offset-1 border-l-accent outline-accent group-focus-visible/list:outline-1"
                : "border-l-transparent",
            )}
          >
            <Row
              {...{ row, selected, showsState }}
              category={categoryName(row.category)}
              assignee={row.assignee_id ? memberName(row.assignee_id) : undefined}
            />
          </div>
        );
      }}
    </VirtualList>
  );
}
