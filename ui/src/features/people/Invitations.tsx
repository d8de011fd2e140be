// Inviting someone to a server, and the links that are still open.
import { useState } from "react";
import { call, invalidate, type Role, useAction, useCall } from "@/api";
import { Badge, Button, Field, NameDialog, Select } from "@/kit";
import { roleChoices } from "@/kit/roles";
import { useTranslation } from "@/locales";
import { formatDate } from "@/locales/format";
import { shownName } from "@/locales/names";
import type { Made } from "../server/ShownOnce";

export function InviteDialog({ onMade, onClose }: { onMade: (made: Made) => void; onClose: () => void }) {
  const { t } = useTranslation();
  const [role, setRole] = useState<Role>("support");
  const invite = async (name: string) => {
    const text = await call("access.invite", { name, role });
    void invalidate("access");
    onMade({ title: t("server.invitationFor", { name }), description: t("server.linkMade"), text });
  };
  return (
    <NameDialog title={t("people.add")} confirmLabel={t("server.makeLink")} onSubmit={invite} onClose={onClose}>
      <Field label={t("people.role")}>
        <Select value={role} onChange={setRole} options={roleChoices()} />
      </Field>
    </NameDialog>
  );
}

export function OpenLinks() {
  const { t } = useTranslation();
  const withdraw = useAction("access.withdraw_link");
  return useCall("access.links", null).data?.map(({ id, purpose, user_name, expires_at }) => (
    <div key={id} className="flex min-h-7 items-center gap-2 text-muted">
      <span className="truncate font-medium">
        {purpose.for === "invitation" ? purpose.name : shownName("user", user_name ?? "")}
      </span>
      <Badge>
        {purpose.for === "invitation"
          ? t("server.invited", { role: t(`shell.roles.${purpose.role}`) })
          : t("server.passwordLink")}
      </Badge>
      <span className="ml-auto shrink-0 text-faint text-sm">{t("server.until", { date: formatDate(expires_at) })}</span>
      <Button size="sm" onClick={() => withdraw.mutate({ id })}>
        {t("server.withdraw")}
      </Button>
    </div>
  ));
}
