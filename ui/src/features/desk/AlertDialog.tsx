// One place that alerts go to, and which of them it is told.
import { useState } from "react";
import { type AlertChannel, useAction } from "@/api";
import { Checkbox, ChoiceField, Confirm, Field, Input, ListField, SecretError, TextField } from "@/kit";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { useMailboxes } from "../mail/sending";

const EVENTS = ["overdue", "surge", "budget", "source"] as const;
const NEW: AlertChannel = {
  id: "",
  name: "",
  service: "slack",
  events: [...EVENTS],
  source_id: null,
  to: [],
  host: null,
};

export function AlertDialog({ before, onClose }: { before?: AlertChannel; onClose: () => void }) {
  const { t } = useTranslation();
  const mailboxes = useMailboxes();
  const [channel, setChannel] = useState(before ?? NEW);
  const [secrets, setSecrets] = useState({ url: "", signing_secret: "" });
  const change = (parts: Partial<AlertChannel>) => setChannel({ ...channel, ...parts });
  const { service, events } = channel;
  const source_id = channel.source_id ?? mailboxes[0]?.value ?? null;
  const save = useAction("alerts.save", { onSuccess: onClose, onError: () => undefined });
  const name = channel.name.trim() || t(`desk.alerts.services.${service}`);
  const submit = (hold: boolean) => save.mutate({ channel: { ...channel, name, source_id }, before, ...secrets, hold });
  const isSaved = before?.service === service && Boolean(before.host);
  const secretField = (part: keyof typeof secrets) => (
    <Field label={t(`desk.alerts.${part}`)} hint={t(`desk.alerts.${part}Hint`)}>
      <Input
        type="password"
        placeholder={isSaved && !secrets.url ? t("desk.alerts.kept") : ""}
        value={secrets[part]}
        onChange={(event) => setSecrets({ ...secrets, [part]: event.target.value })}
      />
    </Field>
  );
  return (
    <Confirm
      open
      title={t(before ? "desk.alerts.edit" : "desk.alerts.add")}
      confirmLabel={t("kit.save")}
      busy={save.isPending}
      onClose={onClose}
      onConfirm={() => submit(false)}
    >
      <div className="flex gap-3">
        <ChoiceField
          label={t("desk.alerts.service")}
          options={choices("desk.alerts.services", ["slack", "wecom", "feishu", "dingtalk", "mail"])}
          value={service}
          onChange={(service) => service && change({ service })}
        />
        <TextField
          label={t("kit.name")}
          placeholder={name}
          value={channel.name}
          onChange={(name) => change({ name })}
        />
      </div>
      {service === "mail" ? (
        <>
          <ChoiceField
            label={t("mail.from")}
            hint={mailboxes.length === 0 ? t("desk.alerts.noMailbox") : undefined}
            options={mailboxes}
            value={source_id}
            onChange={(source_id) => change({ source_id })}
          />
          <ListField label={t("mail.to")} value={channel.to} onChange={(to) => change({ to })} />
        </>
      ) : (
        secretField("url")
      )}
      {(service === "feishu" || service === "dingtalk") && secretField("signing_secret")}
      <div className="flex flex-col gap-2">
        {EVENTS.map((event) => (
          <Checkbox
            key={event}
            label={t(`desk.alerts.events.${event}`)}
            checked={events.includes(event)}
            onChange={(on) =>
              change({ events: EVENTS.filter((other) => (other === event ? on : events.includes(other))) })
            }
          />
        ))}
      </div>
      <SecretError error={save.error} onHold={() => submit(true)} />
    </Confirm>
  );
}
