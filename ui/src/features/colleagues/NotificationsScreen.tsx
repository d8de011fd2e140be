// One's mentions, assignments and late replies. Opening the ticket marks them as read.
import clsx from "clsx";
import { AtSign, Bell, CircleUser, Timer } from "lucide-react";
import { useState } from "react";
import { isBrowser, useAction, useCall } from "@/api";
import { Badge, Button, EmptyState, Loaded, PageHeader, Pane, Time } from "@/kit";
import { Link } from "@/kit/route";
import { useTranslation } from "@/locales";
import { headlineOf, placeOf } from "./attention";

function AllowInBrowser() {
  const { t } = useTranslation();
  const [permission, setPermission] = useState(isBrowser && window.Notification?.permission);
  if (permission !== "default") return null;
  return <Button onClick={() => Notification.requestPermission().then(setPermission)}>{t("colleagues.allow")}</Button>;
}

export default function NotificationsScreen() {
  const { t } = useTranslation();
  const query = useCall("notifications.list", null);
  const markRead = useAction("notifications.mark_read");
  const ids = query.data?.filter(({ is_read }) => !is_read).map(({ ticket_id }) => ticket_id) ?? [];
  const actions = (
    <>
      <AllowInBrowser />
      <Button disabled={ids.length === 0} onClick={() => markRead.mutate({ ids })}>
        {t("colleagues.markRead")}
      </Button>
    </>
  );
  return (
    <Pane>
      <PageHeader title={t("colleagues.notifications")} actions={actions} />
      <Loaded query={query}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState icon={Bell} title={t("colleagues.none")} description={t("colleagues.noneHint")} />
          ) : (
            <div className="min-h-0 flex-1 overflow-y-auto">
              {all.map((one) => {
                const ofPerson = one.note === null ? CircleUser : AtSign;
                const Icon = one.overdue ? Timer : ofPerson;
                return (
                  <Link
                    key={one.seq}
                    {...placeOf(one)}
                    className="flex items-start gap-3 border-b px-4 py-2.5 hover:bg-hover"
                  >
                    <Icon size={15} className="mt-0.5 shrink-0 text-faint" />
                    <span className="min-w-0 flex-1">
                      <span className={clsx("block", one.is_read ? "text-muted" : "font-medium")}>
                        {headlineOf(one)}
                      </span>
                      <span className="block truncate text-muted">{one.note ?? one.title}</span>
                    </span>
                    {!one.is_read && <Badge tone="accent">{t("colleagues.unread")}</Badge>}
                    <Time at={one.at} className="shrink-0 text-faint text-sm" />
                  </Link>
                );
              })}
            </div>
          )
        }
      </Loaded>
    </Pane>
  );
}
