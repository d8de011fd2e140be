// Settings > General: theme, language, the workspace's language, and what is installed.

import { ChevronsUpDown } from "lucide-react";
import { place, useAction, useCall, useSession } from "@/api";
import { Button, CopyButton, Field, Input, Picker, plainOptions, Section, Segmented, Select } from "@/kit";
import { LANGUAGES, THEMES, useLanguage, useTheme } from "@/kit/preferences";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import logo from "../../../../icons/128x128.png";

function Appearance() {
  const { t } = useTranslation();
  const [theme, setTheme] = useTheme();
  const [language, setLanguage] = useLanguage();
  const themes = THEMES.map((option) => ({ ...option, label: t(`settings.themes.${option.value}`) }));
  const languages = [{ value: "system", label: t("settings.systemLanguage") } as const, ...LANGUAGES];
  return (
    <Section title={t("settings.appearance")} description={t("settings.appearanceHint")}>
      <Field inline label={t("settings.theme")}>
        <Segmented value={theme} onChange={setTheme} options={themes} />
      </Field>
      <Field inline label={t("settings.language")}>
        <Select value={language} onChange={setLanguage} options={languages} className="w-56" />
      </Field>
    </Section>
  );
}

function TimeZone({ disabled }: { disabled: boolean }) {
  const { t } = useTranslation();
  const zone = useCall("session.time_zone", null).data;
  const set = useAction("session.set_time_zone");
  const ofComputer = t("settings.computersZone", { name: zone?.of_computer ?? "UTC" });
  const named = ["UTC", ...Intl.supportedValuesOf("timeZone").filter((name) => name !== "UTC")];
  return (
    <Field inline label={t("settings.timeZone")} hint={t("settings.timeZoneHint")}>
      <Picker<string | null>
        align="end"
        placeholder={t("settings.timeZone")}
        options={[{ value: null, label: ofComputer }, ...plainOptions(named)]}
        onPick={(name) => set.mutate({ name })}
        trigger={
          <Button disabled={disabled} className="w-56 shrink-0">
            <span className="flex-1 truncate text-left font-normal">{zone?.chosen ?? ofComputer}</span>
            <ChevronsUpDown size={14} className="text-faint" />
          </Button>
        }
      />
    </Field>
  );
}

function Workspace() {
  const { t } = useTranslation();
  const { user, workspace } = useSession();
  const setLanguage = useAction("session.set_language");
  return (
    <Section
      title={t("settings.workspace")}
      description={t(user.role === "admin" ? "settings.workspaceHint" : "settings.workspaceHintForOthers", {
        name: shownName("workspace", workspace.name),
      })}
    >
      <Field inline label={t("settings.writingLanguage")} hint={t("settings.writingLanguageHint")}>
        <Select
          value={workspace.language}
          onChange={(language) => setLanguage.mutate({ language })}
          options={LANGUAGES}
          disabled={user.role !== "admin"}
          className="w-56 shrink-0"
        />
      </Field>
      <TimeZone disabled={user.role !== "admin"} />
    </Section>
  );
}

function About() {
  const { t } = useTranslation();
  const about = useCall("session.about", null).data;
  const where = (place.on_server ? place.server : about?.data_folder) ?? "";
  return (
    <Section title={t("settings.about")}>
      <div className="flex items-center gap-3">
        <img src={logo} alt="" className="size-9" />
        <div>
          <div className="font-medium">Baton {about?.version}</div>
          <div className="text-faint text-sm">{t("settings.tagline")}</div>
        </div>
      </div>
      <Field inline label={t("settings.dataFolder")} hint={t("settings.dataFolderHint")}>
        <div className="flex shrink-0 items-center gap-1">
          <Input readOnly value={where} className="w-72 text-muted" />
          <CopyButton text={where} />
        </div>
      </Field>
    </Section>
  );
}

export default function GeneralPage() {
  return (
    <>
      <Appearance />
      <Workspace />
      <About />
    </>
  );
}
