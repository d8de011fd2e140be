// Settings > Sources.

import { FolderOpen, Headset, LogIn, Mail, Pencil, Plus, Trash2, Webhook } from "lucide-react";
import { useState } from "react";
import { place, type SourceConfig, type SourceForm, useAction, useCall } from "@/api";
import { askToRemove, Button, Dialog, Menu, Section, Time, toast } from "@/kit";
import { useTranslation } from "@/locales";
import { wordFault } from "@/locales/faults";
import { signsIn } from "./entries";
import { SignInNote, useSignIn } from "./SignIn";
import { SourceDialog } from "./SourceDialog";

const ICONS = { imap: Mail, zendesk: Headset, folder: FolderOpen, webhook: Webhook };
const BLANKS: SourceConfig[] = [
  {
    kind: "imap",
    imap: { host: "", port: 993, tls: "implicit" },
    smtp: null,
    login: "",
    address: null,
    folder: "INBOX",
  },
  { kind: "zendesk", url: "", email: null, client_id: null, client_credentials: true, write_back: true },
  { kind: "folder", path: "" },
  { kind: "webhook", url: "" },
];

/** A folder lies on the server's own disk, which is the operator's. */
const mayEdit = ({ kind }: SourceConfig) => kind !== "folder" || !place.on_server;

export default function SourcesPage() {
  const { t } = useTranslation();
  const sources = useCall("sources.list", null).data;
  const [form, setForm] = useState<SourceForm>();
  const edit = (id: string | null, name: string, config: SourceConfig) =>
    setForm({ id, name, config, secret: null, hold: false });
  const remove = useAction("sources.delete");
  const confirmRemoval = (id: string, name: string, { kind }: SourceConfig) =>
    askToRemove(name, t(kind === "webhook" ? "sources.removeWebhookHint" : "sources.removeHint"), () =>
      remove.mutate({ id }),
    );
  const signIn = useSignIn(() => toast(t("sources.signedIn")));
  const kinds = BLANKS.filter(mayEdit).map((config) => ({
    title: t(`sources.kinds.${config.kind}`),
    icon: ICONS[config.kind],
    run: () => edit(null, t(`sources.kinds.${config.kind}`), config),
  }));
  return (
    <Section
      title={t("sources.title")}
      description={t("sources.hint")}
      actions={
        <Menu
          items={kinds}
          trigger={
            <Button variant="primary" icon={Plus}>
              {t("sources.add")}
            </Button>
          }
        />
      }
    >
      {sources?.length === 0 && <p className="text-muted">{t("sources.none")}</p>}
      {sources?.map(({ id, name, config, synced_at, fault }) => {
        const Icon = ICONS[config.kind];
        return (
          <div key={id} className="flex items-center gap-3">
            <Icon size={16} className="text-muted" />
            <div className="min-w-0 flex-1">
              <div className="font-medium">{name}</div>
              <div className={fault ? "wrap-anywhere text-danger text-sm" : "text-faint text-sm"}>
                {(fault && wordFault(fault)) ??
                  (config.kind === "webhook" ? config.url : null) ??
                  (synced_at ? (
                    <>
                      {t("inbox.synced")} <Time at={synced_at} />
                    </>
                  ) : (
                    t("sources.never")
                  ))}
              </div>
            </div>
            {fault && signsIn(config) && (
              <Button icon={LogIn} onClick={() => signIn.start(id)}>
                {t(synced_at ? "sources.signIn" : "sources.signInFirst")}
              </Button>
            )}
            <Menu
              items={[
                { title: t("kit.edit"), icon: Pencil, disabled: !mayEdit(config), run: () => edit(id, name, config) },
                ...(signsIn(config) ? [{ title: t("sources.signIn"), icon: LogIn, run: () => signIn.start(id) }] : []),
                { title: t("kit.remove"), icon: Trash2, danger: true, run: () => confirmRemoval(id, name, config) },
              ]}
            />
          </div>
        );
      })}
      {form && <SourceDialog initial={form} onClose={() => setForm(undefined)} />}
      <Dialog open={signIn.busy || Boolean(signIn.error)} onClose={signIn.cancel} title={t("sources.signInFirst")}>
        <SignInNote signIn={signIn} />
      </Dialog>
    </Section>
  );
}
