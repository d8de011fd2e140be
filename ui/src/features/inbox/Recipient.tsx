// Whom a reply goes to, with the choice where several have written on the ticket.
import { useState } from "react";
import type { ReplyRoute } from "@/api";
import { ask, Select, toast } from "@/kit";
import { useTranslation } from "@/locales";
import type { ReplyDraftState } from "./useReplyDraft";

export function useRecipient(route: ReplyRoute | null, draft: ReplyDraftState) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState<string>();
  const customers = route?.by === "mail" ? [route.to, ...(route.others ?? [])] : [];
  const to = [draft.to, chosen, ...customers].find((one): one is string => Boolean(one && customers.includes(one)));
  const choose = (customer: string) => {
    if (!draft.text.trim() && !draft.hasEnclosures) return setChosen(customer);
    if (customer === to) return;
    ask({
      title: t("composer.readdress", { to: customer }),
      description: t(draft.hasEnclosures ? "composer.readdressEnclosures" : "composer.readdressHint", {
        writtenFor: to,
      }),
      confirmLabel: t("composer.useAnyway"),
      onConfirm: () => draft.readdress(customer).then(() => setChosen(customer), toast.error),
    });
  };
  const shown =
    to && customers.length > 1 ? (
      <Select
        aria-label={t("composer.recipient")}
        className="min-w-40 max-w-fit flex-1"
        value={to}
        options={customers.toSorted().map((value) => ({ value, label: t("composer.sendTo", { to: value }) }))}
        onChange={choose}
      />
    ) : (
      route && (
        <span className="min-w-40 flex-1 truncate text-faint text-sm">
          {to ? t("composer.sendTo", { to }) : t("composer.asNote")}
        </span>
      )
    );
  return { to, count: customers.length, shown };
}
