// Asks who is there, and for their password if sign-in is on.
import { useRef, useState } from "react";
import { place, reloadPage, type SignInState, useAction } from "@/api";
import { SingleSignOn } from "@/features/server/SingleSignOn";
import { Button, ErrorNote, Field, Input, Select, startAfresh } from "@/kit";
import { useTranslation } from "@/locales";
import { nameOptions } from "@/locales/names";
import { DoorForm } from "./DoorForm";

export function SignIn({ users, sign_in, single_sign_on }: SignInState) {
  const { t } = useTranslation();
  const [user, setUser] = useState(users[0] ?? "");
  const [password, setPassword] = useState("");
  // On a server, someone may have followed a colleague's link to a ticket.
  const onSuccess = place.on_server ? reloadPage : startAfresh;
  const passwordField = useRef<HTMLInputElement>(null);
  const onError = () => {
    setPassword("");
    passwordField.current?.focus();
  };
  const enter = useAction("door.enter", { onSuccess, onError });
  return (
    <DoorForm
      title={t(sign_in ? "people.signInTo" : "people.who")}
      onSubmit={() => enter.mutate({ user, password, workspace: null })}
    >
      <Field label={t("people.userName")}>
        {place.on_server ? (
          <Input autoFocus autoComplete="username" value={user} onChange={(event) => setUser(event.target.value)} />
        ) : (
          <Select value={user} onChange={setUser} options={nameOptions("user", users)} />
        )}
      </Field>
      {sign_in && (
        <Field label={t("people.password")}>
          <Input
            ref={passwordField}
            autoFocus={!place.on_server}
            type="password"
            autoComplete="current-password"
            value={password}
            onChange={(event) => setPassword(event.target.value)}
          />
        </Field>
      )}
      <Button type="submit" variant="primary" busy={enter.isPending} disabled={sign_in && !password}>
        {t("people.enter")}
      </Button>
      <ErrorNote error={enter.error} />
      {single_sign_on && <SingleSignOn label={t("server.withSingleSignOn")} />}
      {place.on_server && <p className="text-center text-faint text-sm">{t("server.forgotPassword")}</p>}
    </DoorForm>
  );
}
