// Sets up one source, and tries it. It stays open, with all that was typed, until a sign-in has worked.
import { CircleCheck } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { call, pickFolder, type SourceConfig, type SourceForm, useAction, useCall } from "@/api";
import { Button, Clash, Dialog, ErrorNote, Note, SecretError, TextField, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { type Entries, entriesOf, formOf, sameSignIn, signsIn } from "./entries";
import { MailFields } from "./MailFields";
import { SignInNote, useSignIn } from "./SignIn";
import { WebhookFields } from "./WebhookFields";
import { ZendeskFields } from "./ZendeskFields";

export function SourceDialog({ initial, onClose }: { initial: SourceForm; onClose: () => void }) {
  const { t } = useTranslation();
  const [entries, setEntries] = useState(() => entriesOf(initial));
  // A source is saved before its sign-in, so a second try changes that one.
  const [id, setId] = useState(initial.id);
  const [signInBegun, setSignInBegun] = useState(false);
  const [basedOn, setBasedOn] = useState<SourceConfig | undefined>(initial.config);
  const theirs = useCall("sources.list", null).data?.find((source) => source.id === id)?.config;
  const form = formOf(entries, id);
  const { config } = entries;
  const signedIn = initial.id && !signInBegun && sameSignIn(initial.config, form.config);
  const needsSignIn = signsIn(form.config) && !signedIn;

  const signIn = useSignIn(onClose);
  const test = useAction("sources.test", { onError: undefined });
  const save = useAction("sources.save", {
    onError: undefined,
    onSuccess: (savedId) => {
      if (needsSignIn) {
        setId(savedId);
        setBasedOn(undefined);
        setSignInBegun(true);
        signIn.start(savedId);
      } else {
        call("sources.sync", null).catch(toast.error);
        onClose();
      }
    },
  });
  const submit = (hold: boolean, based_on = basedOn) => {
    test.reset();
    signIn.cancel();
    setBasedOn(based_on);
    save.mutate({ ...form, hold, based_on });
  };
  const change = (changes: Partial<Entries>) => {
    setEntries((before) => ({ ...before, ...changes }));
    test.reset();
  };

  const notes = useRef<HTMLDivElement>(null);
  const news = test.data ?? test.error ?? save.error ?? signIn.prompt ?? signIn.error;
  useEffect(() => {
    if (news !== null) notes.current?.scrollIntoView({ block: "nearest" });
  }, [news]);

  const fields = { entries, change, saved: Boolean(id) };
  const footer = (
    <>
      {!needsSignIn && (
        <Button className="mr-auto" busy={test.isPending} onClick={() => test.mutate(form)}>
          {t("models.test")}
        </Button>
      )}
      <Button onClick={onClose}>{t("kit.cancel")}</Button>
      <Button type="submit" variant="primary" busy={save.isPending || signIn.busy}>
        {t(needsSignIn ? "sources.saveAndSignIn" : "kit.save")}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      wide
      onClose={onClose}
      title={t(`sources.kinds.${config.kind}`)}
      footer={footer}
      onSubmit={() => submit(false)}
    >
      <div ref={notes} className="flex flex-col gap-2 empty:hidden">
        {test.data !== undefined && (
          <Note tone="success" icon={CircleCheck}>
            {t(`sources.found.${config.kind}`, { count: test.data })}
          </Note>
        )}
        <ErrorNote error={test.error} />
        {save.error?.kind === "stale" ? (
          <Clash theirs={theirs} mine={form.config} onKeepMine={() => submit(false, theirs)} onKeepTheirs={onClose} />
        ) : (
          <SecretError error={save.error} onHold={() => submit(true)} />
        )}
        <SignInNote signIn={signIn} />
      </div>
      <TextField label={t("kit.name")} value={entries.name} onChange={(name) => change({ name })} />
      {config.kind === "imap" && <MailFields mail={config} {...fields} />}
      {config.kind === "zendesk" && <ZendeskFields zendesk={config} {...fields} />}
      {config.kind === "webhook" && <WebhookFields url={config.url} {...fields} />}
      {config.kind === "folder" && (
        <div className="flex items-end gap-2">
          <TextField
            label={t("sources.folder")}
            value={config.path}
            onChange={(path) => change({ config: { ...config, path } })}
          />
          <Button onClick={() => pickFolder().then((path) => path && change({ config: { ...config, path } }))}>
            {t("kit.choose")}
          </Button>
        </div>
      )}
    </Dialog>
  );
}
