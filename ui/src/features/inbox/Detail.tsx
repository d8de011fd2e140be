import { skipToken, useCall } from "@/api";
import { Button, ErrorNote, IconButton } from "@/kit";
import { useTranslation } from "@/locales";
import { Properties } from "./Properties";
import { TicketPane } from "./TicketPane";
import { useActions } from "./useActions";
import type { Cursor } from "./useCursor";
import { useFollowMerge } from "./useFollowMerge";

export function Detail({ cursor }: { cursor: Cursor }) {
  const { t } = useTranslation();
  const query = useCall("tickets.get", cursor.id ? { id: cursor.id } : skipToken);
  const actions = useActions(cursor, query.data?.ticket);
  const isMerged = useFollowMerge(cursor.id, query.error, cursor.open);
  if (cursor.targets.some((id) => id !== cursor.id)) {
    return (
      <div className="m-auto flex w-72 flex-col gap-3">
        <h2 className="font-semibold text-xl">{t("inbox.selected", { count: cursor.selected.size })}</h2>
        <p className="text-muted">{t("inbox.selectedHint")}</p>
        <Properties actions={actions} />
        <div className="flex gap-2">
          <Button variant="primary" keys="1" onClick={actions.accept.run}>
            {actions.accept.title}
          </Button>
          <Button keys="e" onClick={actions.done.run}>
            {actions.done.title}
          </Button>
          <IconButton
            variant="secondary"
            icon={actions.merge.icon}
            label={actions.merge.title}
            onClick={actions.merge.run}
          />
        </div>
      </div>
    );
  }
  if (query.error && !isMerged) return <ErrorNote error={query.error} className="m-4" />;
  return query.data ? <TicketPane detail={query.data} actions={actions} onOpen={cursor.open} /> : null;
}
