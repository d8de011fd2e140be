// Beside the list: the open ticket, or what can be done with a selection.
import { skipToken, useCall } from "@/api";
import { Button, ErrorNote, Menu } from "@/kit";
import { deferred } from "@/kit/deferred";
import { useTranslation } from "@/locales";
import { formatDateTime, formatLabelled } from "@/locales/format";
import { Properties } from "./Properties";
import { TicketPane } from "./TicketPane";
import { type Actions, useActions } from "./useActions";
import type { Cursor } from "./useCursor";
import { useFollowMerge } from "./useFollowMerge";

const SnoozeDialog = deferred(() => import("./SnoozeDialog"));
const BulkReplyDialog = deferred(() => import("../mail/BulkReplyDialog"));
export const MailDialog = deferred(() => import("../mail/MailDialog"));

function Selection({ count, actions }: { count: number; actions: Actions }) {
  const { t } = useTranslation();
  return (
    <div className="m-auto flex w-80 flex-col gap-3">
      <h2 className="font-semibold text-xl">{t("inbox.selected", { count })}</h2>
      <p className="text-muted">{t("inbox.selectedHint")}</p>
      <Properties actions={actions} />
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" keys="1" onClick={actions.accept.run}>
          {actions.accept.title}
        </Button>
        <Button keys="e" onClick={actions.done.run}>
          {actions.done.title}
        </Button>
        <Menu items={[actions.spam, actions.unread]} />
      </div>
      <div className="flex flex-wrap gap-2">
        {[actions.replyMany, actions.merge].map(({ title, icon, disabled, run }) => (
          <Button key={title} icon={icon} disabled={disabled} onClick={run}>
            {title}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function Detail({ cursor }: { cursor: Cursor }) {
  const { t } = useTranslation();
  const { data, error } = useCall("tickets.get", cursor.id ? { id: cursor.id } : skipToken);
  const actions = useActions(cursor, data);
  const isMerged = useFollowMerge(cursor.id, error, cursor.open);
  const close = () => actions.setDialog(null);
  const snooze = (until: number) =>
    actions.apply({ type: "snooze", until }, formatLabelled(t("inbox.parts.snoozed_until"), formatDateTime(until)));
  const content = () => {
    if (cursor.targets.some((id) => id !== cursor.id))
      return <Selection count={cursor.selected.size} actions={actions} />;
    if (error && !isMerged) return <ErrorNote error={error} className="m-4" />;
    return data && <TicketPane detail={data} actions={actions} onOpen={cursor.open} />;
  };
  return (
    <>
      {content()}
      {actions.dialog === "snooze" && <SnoozeDialog onPick={snooze} onClose={close} />}
      {actions.dialog === "forward" && data && (
        <MailDialog forwarded={data} onOpenTicket={cursor.open} onClose={close} />
      )}
      {actions.dialog === "reply" && <BulkReplyDialog ids={cursor.targets} onSent={actions.moveOn} onClose={close} />}
    </>
  );
}
