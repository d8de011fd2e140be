// The window's ways to a team's server and back.
import { LogOut, Monitor, Server, UsersRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, isBrowser, place, useAction } from "@/api";
import { ask, type MenuItem, NameDialog, startAfresh, startAt } from "@/kit";
import { useTranslation } from "@/locales";
import { hostOf, withScheme } from "./address";

export function usePlaceMenu(): { items: MenuItem[]; dialog: ReactNode } {
  const { t } = useTranslation();
  const [joining, setJoining] = useState(false);
  const move = useAction("door.move", { onSuccess: startAfresh });
  const leave = useAction("door.leave", { onSuccess: startAfresh });
  const host = hostOf(place.server);
  const askToLeave = () =>
    ask({
      title: t("server.leave", { host }),
      description: t("server.leaveHint"),
      confirmLabel: t("server.leaveConfirm"),
      onConfirm: () => leave.mutate(null),
    });
  const ofJoined = [
    place.on_server
      ? { title: t("server.workHere"), icon: Monitor, run: () => move.mutate({ to_server: false }) }
      : { title: t("server.workOn", { host }), icon: Server, run: () => move.mutate({ to_server: true }) },
    { title: t("server.leave", { host }), icon: LogOut, run: askToLeave },
  ];
  const join = { title: t("server.join"), icon: UsersRound, run: () => setJoining(true) };
  const dialog = joining && (
    <NameDialog
      title={t("server.join")}
      label={t("server.link")}
      hint={t("server.linkHint")}
      confirmLabel={t("people.enter")}
      onClose={() => setJoining(false)}
      onSubmit={(link) =>
        call("door.join", { link: withScheme(link) }).then((token) => startAt(token ? `/join/${token}` : ""))
      }
    />
  );
  return { items: isBrowser ? [] : [join, ...(place.server ? ofJoined : [])], dialog };
}
