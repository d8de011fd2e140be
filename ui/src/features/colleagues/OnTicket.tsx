// Who else has this ticket open, or is typing on it.
import { Eye, PenLine } from "lucide-react";
import { useEffect } from "react";
import { place, skipToken, useAction, useCall, useSession } from "@/api";
import { Badge } from "@/kit";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { lookAt } from "./presence";

/** A ticket that is open in a window that nobody looks at has not been read. */
function useReading(id: string): void {
  const isUnread = useCall("notifications.list", null).data?.some((one) => one.ticket_id === id && !one.is_read);
  const { mutate } = useAction("notifications.mark_read", { onError: () => undefined });
  useEffect(() => {
    if (!isUnread) return;
    const read = () => mutate({ ids: [id] });
    if (document.hasFocus()) return read();
    addEventListener("focus", read, { once: true });
    return () => removeEventListener("focus", read);
  }, [id, isUnread, mutate]);
}

export function OnTicket({ id }: { id: string }) {
  const { t } = useTranslation();
  const { user } = useSession();
  useReading(id);
  useEffect(() => {
    lookAt(id);
    return () => lookAt(null);
  }, [id]);
  const all = useCall("presence.list", place.on_server ? null : skipToken).data ?? [];
  const others = all.filter((one) => one.ticket_id === id && one.user_id !== user.id);
  const namesOf = (some: typeof others) => [...new Set(some.map(({ name }) => shownName("user", name)))];
  const typing = namesOf(others.filter((one) => one.typing));
  const looking = namesOf(others).filter((name) => !typing.includes(name));
  return (
    <div role="status" className="mx-3 mb-1.5 flex flex-wrap gap-1.5 empty:hidden">
      {typing.length > 0 && (
        <Badge tone="warning" icon={PenLine}>
          {t("colleagues.typing", { names: typing, count: typing.length })}
        </Badge>
      )}
      {looking.length > 0 && (
        <Badge icon={Eye}>{t("colleagues.looking", { names: looking, count: looking.length })}</Badge>
      )}
    </div>
  );
}
