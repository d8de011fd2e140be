// How long is left for a reply, or how late it is.
import clsx from "clsx";
import { Timer } from "lucide-react";
import { useMinute } from "@/kit";
import { useTranslation } from "@/locales";
import { formatDateTime, formatRoughly } from "@/locales/format";

const SOON_MS = 30 * 60_000;

export function Due({ at }: { at: number }) {
  const { t } = useTranslation();
  useMinute();
  const left = at - Date.now();
  const tone = left < SOON_MS ? "text-warning" : "text-faint";
  return (
    <span
      title={t("inbox.dueAt", { time: formatDateTime(at) })}
      className={clsx(
        "flex shrink-0 items-center gap-0.5 whitespace-nowrap text-xs",
        left < 0 ? "font-medium text-danger" : tone,
      )}
    >
      <Timer size={12} />
      {t(left < 0 ? "inbox.late" : "inbox.left", { time: formatRoughly(Math.abs(left)) })}
    </span>
  );
}
