// Settings > People: one's own name and password, the members and their roles, and workspaces.

import { KeyRound, Plus, UserMinus } from "lucide-react";
import { useState } from "react";
import { call, type Member, place, useAction, useCall, useSession } from "@/api";
import { ask, askToRemove, Badge, Button, Field, LazyInput, Menu, NameDialog, Section, Select, Switch } from "@/kit";
import { roleChoices } from "@/kit/roles";
import { useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { nameOptions, shownName, storedName } from "@/locales/names";
import { type Made, ShownOnce } from "../server/ShownOnce";
import { InviteDialog, OpenLinks } from "./Invitations";
import { PasswordDialog } from "./PasswordDialog";

/** "我" beside "Me" would look like one person twice, so it is sent as the name that is taken. */
function asStoredUser(typed: string, members: Member[]): string {
  const names = members.map((member) => member.name);
  return storedName("user", typed, names);
}

function Members({
  members,
  signIn,
  onPassword,
}: {
  members: Member[];
  signIn: boolean;
  onPassword: (member: Member) => void;
}) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const { user } = useSession();
  const setRole = useAction("members.set_role");
  const switchOff = useAction("members.switch_sign_in_off");
  const confirmSwitchingOff = () =>
    ask({
      title: t("people.signInOff"),
      description: t("people.signInOffHint"),
      confirmLabel: t("people.signInOff"),
      onConfirm: () => switchOff.mutate(null),
    });
  const confirmRemoval = ({ id, name }: Member) =>
    askToRemove(shownName("user", name), t("people.removeHint"), () => setRole.mutate({ id, role: null }));
  const bySingleSignOn = useCall("access.single_sign_on_members", null).data ?? [];
  const [made, setMade] = useState<Made>();
  const passwordLink = useAction("access.password_link");
  const makePasswordLink = ({ id, name }: Member) => {
    const title = t("server.passwordLinkFor", { name: shownName("user", name) });
    passwordLink.mutate(
      { id },
      { onSuccess: (text) => setMade({ title, description: t("server.passwordLinkMade"), text }) },
    );
  };
  const me = members.find((member) => member.id === user.id);
  // Sign-in is on as soon as someone has a password.
  const switchSignIn = (on: boolean) => {
    if (!on) confirmSwitchingOff();
    else if (me) onPassword(me);
  };
  return (
    <Section
      title={t("people.members")}
      description={t("people.membersHint")}
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t("people.add")}
        </Button>
      }
    >
      {!place.on_server && (
        <Field inline label={t("people.requireSignIn")} hint={t("people.signInHint")}>
          <Switch checked={signIn} onChange={switchSignIn} />
        </Field>
      )}
      {members.map((member) => (
        <div key={member.id} className="flex items-center gap-2">
          <span className="truncate font-medium">{shownName("user", member.name)}</span>
          {bySingleSignOn.includes(member.id) && <Badge>{t("server.singleSignOn")}</Badge>}
          {signIn && !member.has_password && !bySingleSignOn.includes(member.id) && (
            <Badge tone="warning">{t("people.noPassword")}</Badge>
          )}
          <Select
            aria-label={formatLabelled(t("people.role"), shownName("user", member.name))}
            className="ml-auto w-32"
            value={member.role}
            onChange={(role) => setRole.mutate({ id: member.id, role })}
            options={roleChoices()}
          />
          <Menu
            items={[
              place.on_server
                ? { title: t("server.passwordLink"), icon: KeyRound, run: () => makePasswordLink(member) }
                : { title: t("people.setPassword"), icon: KeyRound, disabled: !signIn, run: () => onPassword(member) },
              {
                title: t("kit.remove"),
                icon: UserMinus,
                danger: true,
                disabled: member === me,
                run: () => confirmRemoval(member),
              },
            ]}
          />
        </div>
      ))}
      {place.on_server && <OpenLinks />}
      {made && <ShownOnce made={made} onClose={() => setMade(undefined)} />}
      {adding && place.on_server && <InviteDialog onMade={setMade} onClose={() => setAdding(false)} />}
      {adding && !place.on_server && (
        <NameDialog
          title={t("people.add")}
          onClose={() => setAdding(false)}
          onSubmit={(name) => call("members.add", { name: asStoredUser(name, members), role: "support" })}
        />
      )}
    </Section>
  );
}

function Workspaces() {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  const rename = useAction("session.rename_workspace");
  const { workspace } = useSession();
  const stored = useCall("session.workspaces", null).data ?? [];
  const names = nameOptions("workspace", stored).map(({ label }) => label);
  return (
    <Section
      title={t("people.workspaces")}
      description={t("people.workspacesHint")}
      actions={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t("people.addWorkspace")}
        </Button>
      }
    >
      <Field inline label={t("people.workspaceName")} hint={names.length > 1 && names.join(" · ")}>
        <LazyInput
          className="w-56"
          value={shownName("workspace", workspace.name)}
          onCommit={(name) => rename.mutate({ name: storedName("workspace", name, stored) })}
        />
      </Field>
      {adding && (
        <NameDialog
          title={t("people.addWorkspace")}
          onClose={() => setAdding(false)}
          onSubmit={(name) => call("session.add_workspace", { name: storedName("workspace", name, stored) })}
        />
      )}
    </Section>
  );
}

export default function PeoplePage() {
  const { t } = useTranslation();
  const { user } = useSession();
  const members = useCall("members.list", null).data ?? [];
  const signIn = useCall("door.state", null).data?.sign_in ?? false;
  const rename = useAction("session.rename_user");
  const [passwordOf, setPasswordOf] = useState<Member>();
  const me = members.find((member) => member.id === user.id);
  return (
    <>
      <Section
        title={t("people.you")}
        actions={
          me?.has_password && (
            <Button icon={KeyRound} onClick={() => setPasswordOf(me)}>
              {t("people.changePassword")}
            </Button>
          )
        }
      >
        <Field inline label={t("people.yourName")} hint={t(`shell.roles.${user.role}`)}>
          <LazyInput
            className="w-56"
            value={shownName("user", user.name)}
            onCommit={(name) => rename.mutate({ name: asStoredUser(name, members) })}
          />
        </Field>
      </Section>
      {user.role === "admin" && <Members members={members} signIn={signIn} onPassword={setPasswordOf} />}
      {user.role === "admin" && <Workspaces />}
      {passwordOf && <PasswordDialog member={passwordOf} onClose={() => setPasswordOf(undefined)} />}
    </>
  );
}
