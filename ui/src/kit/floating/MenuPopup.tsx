// A Menu from the moment that it first opens.
import { Menu as Base } from "@base-ui/react/menu";
import clsx from "clsx";
import { Fragment } from "react";
import { useTranslation } from "@/locales";
import { Kbd } from "../Kbd";
import type { MenuProps } from "../Menu";

export default function MenuPopup({ items, trigger, align }: Required<MenuProps>) {
  const { t } = useTranslation();
  return (
    <Base.Root defaultOpen>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner role="region" aria-label={t("kit.choices")} align={align} sideOffset={4} className="z-50">
          <Base.Popup className="floating max-h-(--available-height) min-w-48 overflow-y-auto p-1">
            {items.map(({ title, run, icon: Icon, keys, disabled, danger, separated }) => (
              <Fragment key={title}>
                {separated && <Base.Separator className="-mx-1 my-1 border-t" />}
                <Base.Item
                  disabled={disabled}
                  onClick={() => run()}
                  className={clsx("option", danger && "text-danger")}
                >
                  {Icon && <Icon size={14} className={clsx(!danger && "text-muted")} />}
                  <span className="flex-1">{title}</span>
                  {keys && <Kbd keys={keys} className="ml-4 text-faint" />}
                </Base.Item>
              </Fragment>
            ))}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
