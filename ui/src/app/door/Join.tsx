// Uses a link: an invitation, a new password, or a sign-in on another device.
import { useState } from "react";
import { type Link, type SignInState, useAction, useCall } from "@/api";
import { SingleSignOn } from "@/features/server/SingleSignOn";
import { Button, ErrorNote, Field, Input, Spinner, startAfresh } from "@/kit";
import { useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { DoorForm } from "./DoorForm";
import { Refusal } from "./Refusal";

interface JoinProps {
  token: string;
  state: SignInState;
}

function Accept({ token, state, link: { purpose, workspace_name, user_name } }: JoinProps & { link: Link }) {
  const { t } = useTranslation();
  const suggested = purpose.for === "invitation" ? purpose.name : (user_name ?? "");
  const [form, setForm] = useState({ name: suggested, password: "", repeated: "" });
  const accept = useAction("door.accept", { onSuccess: startAfresh, onError: undefined });
  const bound = (part: keyof typeof form) => ({
    value: form[part],
    onChange: (event: { target: { value: string } }) => setForm({ ...form, [part]: event.target.value }),
  });
  const needsPassword = purpose.for !== "device";
  const differs = form.repeated !== form.password;
  const [isRepeated, setRepeated] = useState(false);
  const title = t(`server.titles.${purpose.for}`, { workspace: shownName("workspace", workspace_name) });
  return (
    <DoorForm title={title} onSubmit={() => accept.mutate({ token, name: form.name, password: form.password })}>
      {purpose.for === "invitation" && (
        <p className="text-center text-muted">{t("server.invitedAs", { role: t(`shell.roles.${purpose.role}`) })}</p>
      )}
      <Field label={t("people.userName")} hint={purpose.for === "invitation" && t("server.haveAccount")}>
        <Input autoComplete="username" readOnly={purpose.for !== "invitation"} {...bound("name")} />
      </Field>
      {needsPassword && (
        <>
          <Field label={t("people.password")} hint={t("people.passwordHint")}>
            <Input autoFocus type="password" autoComplete="new-password" {...bound("password")} />
          </Field>
          <Field
            label={t("people.repeatPassword")}
            error={differs && (isRepeated || form.repeated.length >= form.password.length) && t("people.mismatch")}
          >
            <Input
              type="password"
              autoComplete="new-password"
              onBlur={() => setRepeated(form.repeated !== "")}
              onKeyDown={({ key }) => setRepeated(key === "Enter")}
              {...bound("repeated")}
            />
          </Field>
        </>
      )}
      <Button
        type="submit"
        variant="primary"
        busy={accept.isPending || accept.isSuccess}
        disabled={needsPassword && (!form.password || differs)}
      >
        {t("people.enter")}
      </Button>
      <ErrorNote error={accept.error} />
      {needsPassword && state.single_sign_on && <SingleSignOn label={t("server.withSingleSignOn")} token={token} />}
    </DoorForm>
  );
}

export function Join(props: JoinProps) {
  const link = useCall("door.link", { token: props.token });
  if (link.data) return <Accept {...props} link={link.data} />;
  return link.error ? <Refusal error={link.error} /> : <Spinner />;
}
