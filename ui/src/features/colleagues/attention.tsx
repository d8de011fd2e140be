// What runs on every screen: the count in the sidebar, word of a new notification, and the presence reports.
import { Bell } from "lucide-react";
import { useEffect, useRef } from "react";
import { type Notification, notifyDesktop, place, useCall } from "@/api";
import { Badge, navItem, toast } from "@/kit";
import { Link, useNavigate } from "@/kit/route";
import { t, useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { startReporting } from "./presence";

export function headlineOf({ by, note, overdue, ticket_number: number }: Notification): string {
  if (overdue) return t("colleagues.overdue", { number });
  return t(note === null ? "colleagues.assigned" : "colleagues.mentioned", { name: shownName("user", by), number });
}

export const placeOf = ({ ticket_id }: Notification) => ({ to: "/inbox", search: { view: "all", ticket: ticket_id } });

/** Someone who works alone never sees it. */
export function NotificationsLink() {
  useTranslation();
  const all = useCall("notifications.list", null).data ?? [];
  const unread = all.filter(({ is_read }) => !is_read).length;
  if (!place.on_server && all.length === 0) return null;
  return (
    <Link to="/notifications" className={`${navItem} -mb-3`}>
      <Bell size={15} />
      <span className="flex-1 truncate">{t("colleagues.notifications")}</span>
      {unread > 0 && <Badge tone="accent">{unread}</Badge>}
    </Link>
  );
}

export function Background() {
  const navigate = useNavigate();
  const all = useCall("notifications.list", null).data;
  const known = useRef<Set<string>>(null);
  useEffect(startReporting, []);
  useEffect(() => {
    if (!all) return;
    const keyOf = ({ seq, at }: Notification) => `${seq}/${at}`;
    const news = all.find((one) => !one.is_read && known.current?.has(keyOf(one)) === false);
    known.current = new Set([...(known.current ?? []), ...all.map(keyOf)]);
    if (!news) return;
    toast(headlineOf(news), {
      isNews: true,
      action: { label: t("colleagues.open"), run: () => navigate(placeOf(news)) },
    });
    if (!document.hasFocus()) notifyDesktop(headlineOf(news));
  }, [all, navigate]);
  return null;
}
