// Why a link or a single sign-on did not let someone in, and the way back to signing in.
import { Button, ErrorNote, startAfresh } from "@/kit";
import { useTranslation } from "@/locales";
import { DoorForm } from "./DoorForm";

export function Refusal({ error }: { error: unknown }) {
  const { t } = useTranslation();
  return (
    <DoorForm title="Baton" onSubmit={startAfresh}>
      <ErrorNote error={error} />
      <Button type="submit">{t("people.signIn")}</Button>
    </DoorForm>
  );
}
