// The workspace's name at the top of the sidebar, with the ways to leave it.

import { ArrowLeftRight, ChevronDown, Lock } from "lucide-react";
import { isBrowser, useAction, useCall, useSession } from "@/api";
import { usePlaceMenu } from "@/features/server/usePlaceMenu";
import { Menu, startAfresh } from "@/kit";
import { useCommands } from "@/kit/commands";
import { useTranslation } from "@/locales";
import { nameOptions, shownName } from "@/locales/names";
import logo from "../../../icons/128x128.png";

export function WorkspaceMenu() {
  const { t } = useTranslation();
  const { workspace } = useSession();
  const workspaces = nameOptions("workspace", useCall("session.workspaces", null).data ?? []);
  const others = workspaces.filter(({ value }) => value !== workspace.name);
  const switchTo = useAction("door.switch_workspace", { onSuccess: startAfresh });
  const lock = useAction("door.lock", { onSuccess: startAfresh });
  const places = usePlaceMenu();
  const items = [
    ...others.map(({ value, label, keywords }) => ({
      title: t("people.switchTo", { name: label }),
      keywords,
      icon: ArrowLeftRight,
      run: () => switchTo.mutate({ name: value }),
    })),
    ...places.items,
    // In a browser, these keys lead to the address bar.
    {
      title: t("people.lock"),
      icon: Lock,
      keys: isBrowser ? undefined : "mod+l",
      whileTyping: true,
      overLayers: true,
      run: () => lock.mutate(null),
    },
  ].map((item) => ({ ...item, group: t("shell.general") }));
  useCommands(items, { global: true });
  const trigger = (
    <button type="button" className="mr-auto flex h-7 min-w-0 items-center gap-2 rounded-md px-1.5 hover:bg-hover">
      <img src={logo} alt="Baton" className="size-5" />
      <span className="truncate font-semibold">{shownName("workspace", workspace.name)}</span>
      <ChevronDown size={12} className="text-faint" />
    </button>
  );
  return (
    <>
      <Menu items={items} trigger={trigger} align="start" />
      {places.dialog}
    </>
  );
}
