// Settings > Privacy: where data goes, how long it stays, and forgetting a customer.
import { call, invalidate, useAction, useCall, useSession } from "@/api";
import { ask, Badge, Field, NumberInput, Section, Switch, toast } from "@/kit";
import { textOr, useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { Forget } from "./Forget";

function Flows({ isAdmin }: { isAdmin: boolean }) {
  const { t } = useTranslation();
  const flows = useCall("upkeep.flows", null).data;
  const policy = useCall("providers.get", null).data?.policy;
  const save = useAction("providers.set_policy", { onSuccess: () => invalidate("upkeep") });
  // Or the switches would move under the pointer when the list comes.
  if (!flows || !policy) return null;
  return (
    <Section title={t("upkeep.flows")} description={t("upkeep.flowsHint")}>
      {flows.length === 0 && <p>{t("upkeep.noFlows")}</p>}
      {flows.map(({ data, host, local }) => (
        <div key={data + host} className="flex items-center gap-2">
          <span className="flex-1">{textOr(`upkeep.data.${data}`, data)}</span>
          <span className="font-medium">{host}</span>
          {local && <Badge tone="success">{t("models.local")}</Badge>}
        </div>
      ))}
      <Field inline label={t("upkeep.placeholders")} hint={t("upkeep.placeholdersHint")}>
        <Switch
          disabled={!isAdmin}
          checked={policy.placeholders}
          onChange={(placeholders) => save.mutate({ ...policy, placeholders })}
        />
      </Field>
      <Field inline label={t("upkeep.photos")} hint={t("upkeep.photosHint")}>
        <Switch
          disabled={!isAdmin}
          checked={policy.photos ?? false}
          onChange={(photos) => save.mutate({ ...policy, photos })}
        />
      </Field>
    </Section>
  );
}

function Retention() {
  const { t } = useTranslation();
  const settings = useCall("upkeep.settings", null).data;
  const save = useAction("upkeep.set");
  const change = async (part: "tickets" | "chats" | "traces", days: number | null) => {
    if (!settings) return;
    const onConfirm = () => save.mutate({ ...settings, retention: { ...settings.retention, [part]: days } });
    if (!days || days > (settings.retention[part] ?? Number.POSITIVE_INFINITY)) return onConfirm();
    const erased = await call("upkeep.rehearse_retention", { tickets: null, chats: null, traces: null, [part]: days });
    const erasesNow = Object.values(erased).some((count) => count > 0);
    ask({
      title: formatLabelled(t(`upkeep.periods.${part}`), t("upkeep.shorten", { count: days })),
      description: t(erasesNow ? "upkeep.shortenHint" : "upkeep.nothingYet"),
      children: erasesNow && <p>{t("upkeep.counts", erased)}</p>,
      confirmLabel: t(erasesNow ? "upkeep.erase" : "kit.save"),
      onConfirm,
    });
  };
  return (
    <Section title={t("upkeep.retention")} description={t("upkeep.retentionHint")}>
      {settings &&
        (["tickets", "chats", "traces"] as const).map((part) => (
          <Field key={part} inline label={t(`upkeep.periods.${part}`)}>
            <NumberInput
              className="w-28"
              placeholder={t("upkeep.forever")}
              value={settings.retention[part]}
              whole
              onCommit={(days) => change(part, days).catch(toast.error)}
            />
          </Field>
        ))}
    </Section>
  );
}

export default function PrivacyPage() {
  const isAdmin = useSession().user.role === "admin";
  return (
    <>
      <Flows isAdmin={isAdmin} />
      {isAdmin && (
        <>
          <Retention />
          <Forget />
        </>
      )}
    </>
  );
}
