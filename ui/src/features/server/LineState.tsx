// Says in the sidebar that the server is away, or that files are on their way to it.
import { CloudOff, CloudUpload } from "lucide-react";
import { useLine } from "@/api";
import { Note } from "@/kit";
import { useTranslation } from "@/locales";

export function LineState() {
  const { t } = useTranslation();
  const { isLost, uploads } = useLine();
  return (
    <div role="status" className="flex flex-col gap-1 px-2 py-1 text-sm empty:hidden">
      {isLost && (
        <Note tone="warning" icon={CloudOff} title={t("server.lost")}>
          {t("server.lostHint")}
        </Note>
      )}
      {uploads > 0 && <Note icon={CloudUpload}>{t("server.uploading")}</Note>}
    </div>
  );
}
