// Where a webhook goes, and the secret that signs it.
import { Button, CopyButton, Field, Input, TextField } from "@/kit";
import { useTranslation } from "@/locales";
import { type EntriesProps, newSigningSecret } from "./entries";

export function WebhookFields({ url, entries: { secret }, change, saved }: EntriesProps & { url: string }) {
  const { t } = useTranslation();
  return (
    <>
      <TextField
        label={t("sources.webhookUrl")}
        hint={t("sources.webhookHint")}
        placeholder="https://"
        value={url}
        onChange={(url) => change({ config: { kind: "webhook", url } })}
      />
      <Field label={t("sources.signingSecret")} hint={t("sources.signingSecretHint")}>
        <div className="flex items-center gap-1">
          <Input
            className="flex-1 font-mono"
            placeholder={saved ? t("models.keyKept") : ""}
            value={secret}
            onChange={(event) => change({ secret: event.target.value })}
          />
          {secret && <CopyButton text={secret} />}
          <Button onClick={() => change({ secret: newSigningSecret() })}>{t("sources.newSecret")}</Button>
        </div>
      </Field>
    </>
  );
}
