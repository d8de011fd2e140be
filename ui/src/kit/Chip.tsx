// One chosen thing that can be taken away again.
import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { IconButton } from "./Button";

interface ChipProps {
  name: string;
  icon?: LucideIcon;
  onRemove: () => void;
  /** After the name, such as a size. */
  children?: ReactNode;
}

export function Chip({ name, icon: Icon, onRemove, children }: ChipProps) {
  const { t } = useTranslation();
  return (
    <span className="flex h-6 min-w-0 max-w-full items-center gap-1 rounded-md bg-active pl-2 text-sm">
      {Icon && <Icon size={12} className="text-faint" />}
      <span className="truncate">{name}</span>
      {children && <span className="shrink-0 text-faint">{children}</span>}
      <IconButton
        size="sm"
        icon={X}
        className="-ml-1"
        label={formatLabelled(t("kit.remove"), name)}
        onClick={onRemove}
      />
    </span>
  );
}
