// What stands above a ticket's mail: why it lies with the spam, or what its follow-up suggests.
import { Lightbulb, OctagonAlert } from "lucide-react";
import type { Suggestion, Ticket } from "@/api";
import { Button, Note } from "@/kit";
import { useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { usePartText } from "./Properties";
import type { Actions } from "./useActions";

export function useSuggestionText(): (suggestion: Suggestion) => string {
  const { t } = useTranslation();
  const partText = usePartText();
  return (suggestion) => {
    const parts = (["category", "queue", "priority", "assignee_id"] as const).filter((part) => suggestion[part]);
    const changes = parts.map((part) => formatLabelled(t(`inbox.parts.${part}`), partText(part, suggestion[part])));
    return [...changes, suggestion.done && t("inbox.markDone"), suggestion.spam && t("inbox.markSpam")]
      .filter(Boolean)
      .join(" · ");
  };
}

export function TicketNotes({ ticket: { aside, suggestion }, actions }: { ticket: Ticket; actions: Actions }) {
  const { t } = useTranslation();
  const suggestionText = useSuggestionText();
  if (aside) {
    const rescue = (
      <Button size="sm" onClick={actions.spam.run}>
        {t("inbox.notSpam")}
      </Button>
    );
    return <Note icon={OctagonAlert} title={t(`inbox.asides.${aside}`)} action={rescue} />;
  }
  if (!suggestion) return null;
  return (
    <Note tone="ai" icon={Lightbulb} title={t("inbox.suggests")}>
      {suggestionText(suggestion)}
      <div className="mt-1.5 flex gap-1.5">
        {[true, false].map((taken) => (
          <Button key={String(taken)} size="sm" onClick={() => actions.apply({ type: "suggestion", taken })}>
            {t(taken ? "inbox.takeSuggestion" : "inbox.dismiss")}
          </Button>
        ))}
      </div>
    </Note>
  );
}
