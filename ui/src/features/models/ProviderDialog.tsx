// Adds or edits a provider, and tries it before it is saved.

import { CircleCheck, List } from "lucide-react";
import { useState } from "react";
import { invalidate, type ModelAbilities, type Provider, skipToken, useAction, useCall } from "@/api";
import {
  Button,
  Clash,
  Dialog,
  ErrorNote,
  Field,
  IconButton,
  Input,
  Note,
  Picker,
  plainOptions,
  SecretError,
  Segmented,
  Select,
} from "@/kit";
import { useTranslation } from "@/locales";
import { formatDuration, formatLabelled } from "@/locales/format";
import { shownNames } from "@/locales/names";
import { describeAdjustments } from "./adjustments";
import { ConnectionFields, readConnection, typedConnection } from "./ConnectionFields";
import { PRESETS } from "./presets";

const APIS = [
  { value: "chat", label: "Chat Completions" },
  { value: "responses", label: "Responses" },
] as const;

export const NEW_PROVIDER: Provider = {
  id: "",
  name: "",
  base_url: "",
  api: "chat",
  model: "",
  has_key: false,
  header_names: [],
  timeout_s: null,
  concurrency: null,
};

const hostOf = (address: string) =>
  address
    .trim()
    .toLowerCase()
    .replace(/^\w+:\/\//, "")
    .split("/")[0];

/** The result of a test comes last in a form that may be longer than the window. */
const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

function Abilities({ found }: { found: ModelAbilities }) {
  const { t } = useTranslation();
  const lines = (["streams", "follows_schemas", "calls_tools"] as const).map((ability) =>
    formatLabelled(t(`models.abilities.${ability}`), t(found[ability] ? "models.yes" : "models.no")),
  );
  if (found.agents.length > 0) lines.push(t("models.takesTeam", { agents: shownNames("agent", found.agents) }));
  lines.push(...describeAdjustments(found));
  return (
    <Note tone="success" icon={CircleCheck} title={t("models.answered", { time: formatDuration(found.reply_ms) })}>
      {lines.join("\n")}
    </Note>
  );
}

export function ProviderDialog({ initial, onClose }: { initial: Provider; onClose: () => void }) {
  const { t } = useTranslation();
  const [provider, setProvider] = useState(initial);
  const [key, setKey] = useState("");
  const [listing, setListing] = useState(false);
  const [connection, setConnection] = useState(typedConnection(initial));
  const { timeout_s, concurrency, headers, badTimeout, badConcurrency } = readConnection(connection);
  const faulty = badTimeout || badConcurrency;
  const form = { provider: { ...provider, timeout_s, concurrency }, key: key || null, hold: false, headers };
  const [basedOn, setBasedOn] = useState(initial);
  const theirs = useCall("providers.get", null).data?.providers.find(({ id }) => id === initial.id);
  const save = useAction("providers.save", {
    onSuccess: onClose,
    onError: () => invalidate("providers"),
  });
  const submit = (hold: boolean, based_on = basedOn) => {
    setBasedOn(based_on);
    save.mutate({ ...form, hold, based_on });
  };
  // A saved key is never sent to another host.
  const keyPresent = useCall("providers.has_key", initial.has_key ? { id: initial.id } : skipToken).data;
  const keepsKey = keyPresent && hostOf(provider.base_url) === hostOf(initial.base_url);
  const test = useAction("providers.test", { onError: undefined });
  const models = useAction("providers.models", { onSuccess: () => setListing(true), onError: undefined });
  const forgetResults = () => {
    test.reset();
    models.reset();
  };
  const change = (changes: Partial<Provider>) => {
    setProvider({ ...provider, ...changes });
    forgetResults();
  };
  const presets = [...plainOptions(Object.keys(PRESETS)), { value: "custom", label: t("models.custom") }];
  const preset = Object.keys(PRESETS).find((name) => PRESETS[name]?.base_url === provider.base_url);
  const applyPreset = (name: string) => {
    const chosen = PRESETS[name];
    change(chosen ? { name, ...chosen } : { name: "", base_url: "", api: "chat" });
  };
  const footer = (
    <>
      <Button
        className="mr-auto"
        busy={test.isPending}
        disabled={!provider.model || faulty}
        onClick={() => test.mutate(form)}
      >
        {t("models.test")}
      </Button>
      <Button onClick={onClose}>{t("kit.cancel")}</Button>
      <Button type="submit" variant="primary" disabled={faulty} busy={save.isPending}>
        {t("kit.save")}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      onClose={onClose}
      title={t(initial.id ? "models.edit" : "models.add")}
      footer={footer}
      onSubmit={() => faulty || submit(false)}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label={t("models.preset")}>
          <Select options={presets} value={preset ?? "custom"} onChange={applyPreset} />
        </Field>
        <Field label={t("kit.name")}>
          <Input value={provider.name} onChange={(event) => change({ name: event.target.value })} />
        </Field>
      </div>
      <Field label={t("models.address")}>
        <Input
          placeholder="https://…/v1"
          value={provider.base_url}
          onChange={(event) => change({ base_url: event.target.value })}
        />
      </Field>
      <Field label={t("models.key")}>
        <Input
          type="password"
          placeholder={keepsKey ? t("models.keyKept") : ""}
          value={key}
          onChange={(event) => {
            setKey(event.target.value);
            forgetResults();
          }}
        />
      </Field>
      <div className="flex items-end gap-2">
        <Field label={t("models.model")} className="flex-1">
          <Input value={provider.model} onChange={(event) => change({ model: event.target.value })} />
        </Field>
        <Picker
          align="end"
          open={listing}
          onOpenChange={(open) => (open ? models.mutate(form) : setListing(false))}
          placeholder={t("kit.search")}
          trigger={
            <IconButton variant="secondary" icon={List} label={t("models.list")} disabled={!provider.base_url} />
          }
          options={plainOptions(models.data ?? [])}
          value={provider.model}
          onPick={(model) => change({ model })}
        />
      </div>
      <Field label={t("models.api")}>
        <Segmented value={provider.api} onChange={(api) => change({ api })} options={APIS} />
      </Field>
      <ConnectionFields
        typed={connection}
        startsOpen={Object.values(typedConnection(initial)).some(Boolean)}
        onChange={(typed) => {
          setConnection(typed);
          forgetResults();
        }}
      />
      {(test.data || test.error || models.error) && (
        <div ref={reveal}>
          {test.data && <Abilities found={test.data} />}
          <ErrorNote error={test.error ?? models.error} />
        </div>
      )}
      {save.error?.kind === "stale" && (
        <Clash theirs={theirs} mine={form.provider} onKeepMine={() => submit(false, theirs)} onKeepTheirs={onClose} />
      )}
      <SecretError error={save.error?.kind === "stale" ? null : save.error} onHold={() => submit(true)} />
    </Dialog>
  );
}
