// The sidebar: the workspace, each feature's entry, running jobs and the user.

import { Keyboard, Search, Settings } from "lucide-react";
import { useEffect, useRef } from "react";
import { useSession } from "@/api";
import { LineState } from "@/features/server/LineState";
import { StuckLine } from "@/features/sources/attention";
import { PendingRestore } from "@/features/upkeep/PendingRestore";
import { IconButton, navItem } from "@/kit";
import { NavGroup } from "@/kit/NavGroup";
import { Link, usePath } from "@/kit/route";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { Jobs } from "./Jobs";
import { useNavEntries } from "./registry";
import type { Overlay } from "./shellCommands";
import { WorkspaceMenu } from "./WorkspaceMenu";

export function Sidebar({ onOpen }: { onOpen: (overlay: Overlay) => void }) {
  const { t } = useTranslation();
  const { user } = useSession();
  const entries = useNavEntries();
  const nav = useRef<HTMLElement>(null);
  const path = usePath();
  // In a low window, a shortcut may open a screen whose entry is scrolled away.
  useEffect(() => {
    nav.current?.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });
  }, [path]);
  return (
    <aside className="flex w-55 shrink-0 flex-col py-2">
      <div className="mt-px flex h-10 shrink-0 items-center gap-2 px-2">
        <WorkspaceMenu />
        <IconButton icon={Search} label={t("shell.palette")} keys="mod+k" onClick={() => onOpen("palette")} />
      </div>
      <nav
        ref={nav}
        aria-label={t("shell.navigation")}
        className="flex min-h-0 flex-1 flex-col gap-3 scroll-py-2 overflow-y-auto px-2 py-1"
      >
        {entries.map(({ path, Links }) => Links && <Links key={path} />)}
        {(["support", "build"] as const).map((group) => (
          <NavGroup key={group} id={group} title={t(`shell.groups.${group}`)}>
            {entries
              .filter((entry) => entry.group === group && !entry.Links)
              .map(({ path, label, icon: Icon, Trailing }) => (
                <Link key={path} to={path} className={navItem}>
                  <Icon size={15} />
                  <span className="flex-1 truncate">{t(label)}</span>
                  {Trailing && <Trailing />}
                </Link>
              ))}
          </NavGroup>
        ))}
      </nav>
      <StuckLine />
      <PendingRestore />
      <LineState />
      <Jobs />
      <div className="flex items-center gap-1 px-2 pt-2">
        <Link to="/settings" className={`${navItem} min-w-0 flex-1`}>
          <Settings size={15} />
          <span className="shrink-0">{t("settings.title")}</span>
          <span className="ml-auto truncate font-normal text-faint text-sm" title={t(`shell.roles.${user.role}`)}>
            {shownName("user", user.name)}
          </span>
        </Link>
        <IconButton icon={Keyboard} label={t("shell.shortcuts")} keys="?" onClick={() => onOpen("shortcuts")} />
      </div>
    </aside>
  );
}
