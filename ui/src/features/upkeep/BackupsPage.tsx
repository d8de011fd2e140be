// Settings > Backups, and the check-up.

import { useState } from "react";
import { pickFile, pickSavePath, place, skipToken, useAction, useCall } from "@/api";
import { Badge, Button, Confirm, Field, Section, Switch, toast } from "@/kit";
import { textOr, useTranslation } from "@/locales";
import { wordOr } from "@/locales/faults";
import { fileNameOf } from "@/locales/format";

const TONES = { ok: "success", warning: "warning", failed: "danger" } as const;

function Doctor() {
  const { t } = useTranslation();
  const doctor = useAction("upkeep.doctor");
  return (
    <Section
      title={t("upkeep.doctor")}
      description={t("upkeep.doctorHint")}
      actions={
        <Button busy={doctor.isPending} onClick={() => doctor.mutate(null)}>
          {t("upkeep.check")}
        </Button>
      }
    >
      {doctor.data?.map(({ check, health, detail, fault, remark }) => (
        <div key={check + detail} className="grid grid-cols-[4rem_9rem_1fr] items-start gap-2">
          <Badge tone={TONES[health]} className="w-fit">
            {t(`upkeep.health.${health}`)}
          </Badge>
          <span className="font-medium">{textOr(`upkeep.checks.${check}`, check)}</span>
          <span className="wrap-anywhere text-muted">{wordOr(fault ?? remark, detail)}</span>
        </div>
      ))}
    </Section>
  );
}

function Commands({ purpose, commands }: { purpose: string; commands: string[] }) {
  return (
    <div className="flex flex-col items-start gap-1">
      {purpose}
      {commands.map((command) => (
        <code key={command} className="select-text rounded-md bg-sunken px-2 py-1 font-mono text-muted text-sm">
          {command}
        </code>
      ))}
    </div>
  );
}

function OperatorsBackups() {
  const { t } = useTranslation();
  const asOperator = place.on_server ? " --operator" : "";
  return (
    <Section title={t("upkeep.backups")} description={t("upkeep.sharedBackupsHint")}>
      <Commands
        purpose={t("upkeep.sharedBackUp")}
        commands={['pg_dump --format custom --file FILE "$BATON_DATABASE_URL"', `baton backup FILE${asOperator}`]}
      />
      <Commands purpose={t("upkeep.sharedRestore")} commands={[`baton restore FILE${asOperator}`]} />
    </Section>
  );
}

function OwnBackups() {
  const { t } = useTranslation();
  const settings = useCall("upkeep.settings", null).data;
  const [chosen, setChosen] = useState<string | null>(null);
  const save = useAction("upkeep.set");
  const backUp = useAction("upkeep.back_up", { onSuccess: () => toast(t("upkeep.backedUp")) });
  const restore = useAction("upkeep.restore", { onSettled: () => setChosen(null) });
  const buttons = (
    <>
      <Button onClick={() => pickFile().then(setChosen)}>{t("upkeep.restoreFile")}</Button>
      <Button
        variant="primary"
        busy={backUp.isPending}
        onClick={() => pickSavePath("baton-backup.db").then((path) => path && backUp.mutate({ path }))}
      >
        {t("upkeep.backUp")}
      </Button>
    </>
  );
  return (
    <>
      <Section title={t("upkeep.backups")} description={t("upkeep.backupsHint")} actions={!place.on_server && buttons}>
        <Field inline label={t("upkeep.daily")} hint={t("upkeep.dailyHint")}>
          <Switch
            disabled={!settings}
            checked={settings?.daily_backup ?? true}
            onChange={(daily_backup) => settings && save.mutate({ ...settings, daily_backup })}
          />
        </Field>
        {useCall("upkeep.backups", place.on_server ? skipToken : null)
          .data?.toReversed()
          .map((path) => (
            <div key={path} className="flex items-center gap-2">
              <span className="flex-1 truncate text-muted" title={path}>
                {fileNameOf(path)}
              </span>
              <Button size="sm" onClick={() => setChosen(path)}>
                {t("upkeep.restore")}
              </Button>
            </div>
          ))}
      </Section>
      {chosen && (
        <Confirm
          open
          danger
          onClose={() => setChosen(null)}
          title={t("upkeep.restore")}
          description={t("upkeep.restoreHint", { file: chosen })}
          confirmLabel={t("upkeep.restore")}
          busy={restore.isPending}
          onConfirm={() => restore.mutate({ path: chosen })}
        />
      )}
    </>
  );
}

export default function BackupsPage() {
  const about = useCall("session.about", null).data;
  return (
    <>
      {about && (about.shared_database ? <OperatorsBackups /> : <OwnBackups />)}
      <Doctor />
    </>
  );
}
