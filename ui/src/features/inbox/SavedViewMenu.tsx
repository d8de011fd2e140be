// Changing, renaming and removing the saved view that is open.
import { ListFilter, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type SavedView, useAction } from "@/api";
import { Menu, NameDialog, toast } from "@/kit";
import { useNavigate } from "@/kit/route";
import { useTranslation } from "@/locales";

export function SavedViewMenu({ view, onEdit }: { view: SavedView; onEdit: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [isNaming, setNaming] = useState(false);
  const remove = useAction("desk.change_view", {
    onSuccess: () => {
      toast(t("kit.removed", view), { undo: () => call("desk.change_view", { before: null, after: view }) });
      void navigate({ to: "/inbox" });
    },
  });
  const rename = async (name: string) => {
    await call("desk.change_view", { before: view, after: { ...view, name } });
    await navigate({ to: "/inbox", search: { saved: name } });
  };
  const items = [
    { title: t("filters.edit"), icon: ListFilter, run: onEdit },
    { title: t("kit.rename"), icon: Pencil, run: () => setNaming(true) },
    { title: t("kit.remove"), icon: Trash2, danger: true, run: () => remove.mutate({ before: view, after: null }) },
  ];
  return (
    <>
      <Menu items={items} />
      {isNaming && (
        <NameDialog title={t("kit.rename")} initial={view.name} onSubmit={rename} onClose={() => setNaming(false)} />
      )}
    </>
  );
}
