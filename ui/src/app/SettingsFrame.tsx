// The list of settings pages beside the open one. A page renders only its Sections.
import { Outlet } from "@tanstack/react-router";
import { navItem, PageBody, PageHeader, Pane } from "@/kit";
import { Link, usePath } from "@/kit/route";
import { useTranslation } from "@/locales";
import { useSettingsPages } from "./registry";

export function SettingsFrame() {
  const { t } = useTranslation();
  const pathname = usePath();
  const pages = useSettingsPages();
  const open = pages.find(({ id }) => pathname === `/settings/${id}`);
  return (
    <div className="flex h-full">
      <nav aria-label={t("settings.title")} className="flex w-50 shrink-0 flex-col border-r">
        <PageHeader title={t("settings.title")} />
        <div className="flex flex-col gap-px overflow-y-auto p-2">
          {pages.map(({ id, label, icon: Icon }) => (
            <Link key={id} to={`/settings/${id}`} className={navItem}>
              <Icon size={15} />
              {t(label)}
            </Link>
          ))}
        </div>
      </nav>
      <Pane>
        <PageHeader title={t(open?.label ?? "shell.notFound")} />
        <PageBody key={pathname}>
          <Outlet />
        </PageBody>
      </Pane>
    </div>
  );
}
