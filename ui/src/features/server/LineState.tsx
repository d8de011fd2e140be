// Says in the sidebar that the server or the database is away, or that files are on their way.
import { CloudOff, CloudUpload, DatabaseZap } from "lucide-react";
import { useLine } from "@/api";
import { Note } from "@/kit";
import { useTranslation } from "@/locales";

export function DatabaseLost() {
  const { t } = useTranslation();
  return (
    <Note tone="warning" icon={DatabaseZap} title={t("errors.database_unavailable")}>
      {t("server.databaseLostHint")}
    </Note>
  );
}

export function LineState() {
  const { t } = useTranslation();
  const { isLost, isDatabaseLost, uploads } = useLine();
  return (
    <div role="status" className="flex flex-col gap-1 px-2 py-1 text-sm empty:hidden">
      {isDatabaseLost && <DatabaseLost />}
      {isLost && !isDatabaseLost && (
        <Note tone="warning" icon={CloudOff} title={t("server.lost")}>
          {t("server.lostHint")}
        </Note>
      )}
      {uploads > 0 && <Note icon={CloudUpload}>{t("server.uploading")}</Note>}
    </div>
  );
}
