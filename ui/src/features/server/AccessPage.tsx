// Settings > Sessions and tokens: every way in that is open, and ending it.
import { Check, MonitorSmartphone, Plus } from "lucide-react";
import { useState } from "react";
import { call, invalidate, type Pass, useAction, useCall, useSession } from "@/api";
import { ask, Badge, Button, Checkbox, NameDialog, Section, Time } from "@/kit";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { type Made, ShownOnce } from "./ShownOnce";
import { SingleSignOn } from "./SingleSignOn";

/** Each user agent also names those that it descends from, so the order matters. */
const PROGRAMS = { "Baton/": "Baton", "Edg/": "Edge", "Firefox/": "Firefox", "Chrome/": "Chrome", "Safari/": "Safari" };
const SYSTEMS = { Windows: "Windows", Android: "Android", iPhone: "iOS", "Mac OS": "macOS", Linux: "Linux" };

function deviceOf(userAgent: string): string {
  const named = (names: object) => Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1] ?? [];
  return [PROGRAMS, SYSTEMS].flatMap(named).join(" · ") || userAgent;
}

function PassLine({ pass }: { pass: Pass }) {
  const { t } = useTranslation();
  const revoke = useAction("access.revoke");
  const isSession = pass.kind === "session";
  const name = isSession ? deviceOf(pass.name) || t("server.program") : pass.name;
  const askToRevoke = () =>
    ask({
      title: t("server.revokeTitle", { name }),
      description: t(isSession ? "server.revokeSessionHint" : "server.revokeTokenHint"),
      confirmLabel: t("server.revoke"),
      onConfirm: () => revoke.mutate({ id: pass.id }),
    });
  return (
    <div className="flex min-h-7 items-center gap-2">
      <span className="truncate font-medium">{name}</span>
      <span className="shrink-0 text-muted">{shownName("user", pass.user_name)}</span>
      {pass.kind === "intake" && <Badge>{t("server.intake")}</Badge>}
      <span className="ml-auto shrink-0 text-faint text-sm">
        {t("server.lastUsed")} <Time at={pass.used_at} />
      </span>
      {pass.is_current ? (
        <Badge tone="accent">{t("server.thisOne")}</Badge>
      ) : (
        <Button size="sm" onClick={askToRevoke}>
          {t("server.revoke")}
        </Button>
      )}
    </div>
  );
}

function NewToken({ onMade, onClose }: { onMade: (made: Made) => void; onClose: () => void }) {
  const { t } = useTranslation();
  const [intakeOnly, setIntakeOnly] = useState(false);
  const make = async (name: string) => {
    const text = await call("access.add_token", { name, intake_only: intakeOnly });
    void invalidate("access");
    onMade({ title: t("server.newToken"), description: t("server.tokenMade"), text });
  };
  return (
    <NameDialog title={t("server.newToken")} confirmLabel={t("server.make")} onSubmit={make} onClose={onClose}>
      <Checkbox label={t("server.intakeOnly")} checked={intakeOnly} onChange={setIntakeOnly} />
    </NameDialog>
  );
}

function OwnSingleSignOn() {
  const { t } = useTranslation();
  const { user } = useSession();
  const isConnected = useCall("access.single_sign_on_members", null).data?.includes(user.id);
  return (
    <Section title={t("server.singleSignOn")} description={t("server.singleSignOnHint")}>
      <div className="flex flex-col items-start gap-2">
        {isConnected ? (
          <Badge tone="success" icon={Check}>
            {t("server.connected")}
          </Badge>
        ) : (
          <SingleSignOn label={t("server.connect")} />
        )}
      </div>
    </Section>
  );
}

export default function AccessPage() {
  const { t } = useTranslation();
  const passes = useCall("access.passes", null).data ?? [];
  const hasSingleSignOn = useCall("door.state", null).data?.single_sign_on;
  const [made, setMade] = useState<Made>();
  const [adding, setAdding] = useState(false);
  const deviceLink = useAction("access.device_link", {
    onSuccess: (text) => setMade({ title: t("server.otherDevice"), description: t("server.deviceLinkMade"), text }),
  });
  const lines = (ofSessions: boolean) =>
    passes
      .filter(({ kind }) => (kind === "session") === ofSessions)
      .map((pass) => <PassLine key={pass.id} pass={pass} />);
  return (
    <>
      <Section
        title={t("server.tokens")}
        description={t("server.tokensHint")}
        actions={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            {t("server.newToken")}
          </Button>
        }
      >
        {lines(false)}
      </Section>
      {hasSingleSignOn && <OwnSingleSignOn />}
      <Section
        title={t("server.sessions")}
        description={t("server.sessionsHint")}
        actions={
          <Button icon={MonitorSmartphone} busy={deviceLink.isPending} onClick={() => deviceLink.mutate(null)}>
            {t("server.otherDevice")}
          </Button>
        }
      >
        {lines(true)}
      </Section>
      {adding && <NewToken onMade={setMade} onClose={() => setAdding(false)} />}
      {made && <ShownOnce made={made} onClose={() => setMade(undefined)} />}
    </>
  );
}
