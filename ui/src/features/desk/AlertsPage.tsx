// Settings > Alerts: who is told outside Baton when something needs the team.
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { type AlertChannel, type ChannelState, useAction, useCall } from "@/api";
import { askToRemove, Button, IconButton, Section, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { formatDateTime, formatList } from "@/locales/format";
import { AlertDialog } from "./AlertDialog";

function Channel({ state: { channel, sent_at, fault }, onEdit }: { state: ChannelState; onEdit: () => void }) {
  const { t } = useTranslation();
  const { id, name, service, events, host, to } = channel;
  const test = useAction("alerts.test", { onSuccess: () => toast(t("desk.alerts.tested")) });
  const remove = useAction("alerts.delete");
  const about = [
    t(`desk.alerts.services.${service}`),
    service === "mail" ? formatList(to) : host,
    sent_at && t("desk.alerts.last", { time: formatDateTime(sent_at) }),
  ];
  return (
    <div className="flex items-center gap-1">
      <div className="min-w-0 flex-1">
        <div className="truncate">
          <span className="font-medium">{name}</span>{" "}
          <span className="text-faint text-sm">{about.filter(Boolean).join(" · ")}</span>
        </div>
        <div className="text-muted">{formatList(events.map((event) => t(`desk.alerts.events.${event}`)))}</div>
        {fault && (
          <div className="wrap-anywhere text-danger text-sm">
            {t("desk.alerts.failed", { cause: wordFault(fault) })}
          </div>
        )}
      </div>
      <Button size="sm" busy={test.isPending} onClick={() => test.mutate({ id })}>
        {t("desk.alerts.test")}
      </Button>
      <IconButton icon={Pencil} label={t("kit.edit")} onClick={onEdit} />
      <IconButton
        icon={Trash2}
        label={t("kit.remove")}
        onClick={() => askToRemove(name, t("desk.alerts.removeHint"), () => remove.mutate({ id }))}
      />
    </div>
  );
}

export default function AlertsPage() {
  const { t } = useTranslation();
  const states = useCall("alerts.list", null).data;
  const [form, setForm] = useState<{ before?: AlertChannel }>();
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setForm({})}>
      {t("desk.alerts.add")}
    </Button>
  );
  return (
    <Section title={t("desk.alerts.title")} description={t("desk.alerts.hint")} actions={add}>
      {states?.length === 0 && <p className="text-faint">{t("desk.alerts.none")}</p>}
      {states?.map((state) => (
        <Channel key={state.channel.id} state={state} onEdit={() => setForm({ before: state.channel })} />
      ))}
      {form && <AlertDialog before={form.before} onClose={() => setForm(undefined)} />}
    </Section>
  );
}
