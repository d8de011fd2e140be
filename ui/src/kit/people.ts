// The workspace's members, by their names in the reader's language.
import { useCall } from "@/api";
import { t } from "@/locales";
import { type NameOption, namedOptions, shownName } from "@/locales/names";

const BATON = "system";

export function useMemberOptions(): NameOption[] {
  const members = useCall("members.list", null).data ?? [];
  return namedOptions(
    "user",
    members.map(({ id, name }) => [id, name]),
  );
}

/** No id is nobody. */
export function useMemberName(): (id: string | null | undefined) => string {
  const members = useCall("members.list", null).data;
  return (id) => {
    if (!id) return t("inbox.nobody");
    if (id === BATON) return "Baton";
    const name = members?.find((member) => member.id === id)?.name;
    return name === undefined ? t("kit.formerMember") : shownName("user", name);
  };
}
