// A case's check in a few words.

import type { Check } from "@/api";
import { useAgentName, useCategoryName } from "@/kit/teamParts";
import { textOr, useTranslation } from "@/locales";
import { formatLabelled } from "@/locales/format";
import { shownName } from "@/locales/names";

export function useCheckText(): (check: Check) => string {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  const agentName = useAgentName();
  return ({ kind, name, value }) => {
    const labelled = (wanted: string) => formatLabelled(t(`evals.kinds.${kind}`), wanted);
    switch (kind) {
      case "category":
        return categoryName(value);
      case "queue":
        return labelled(shownName("queue", value));
      case "priority":
        return labelled(textOr(`inbox.priorities.${value.toLowerCase()}`, value));
      case "field":
        return formatLabelled(shownName("field", name), value);
      case "tool_called":
      case "tool_not_called":
        return labelled(shownName("tool", value));
      case "last_agent":
        return labelled(agentName(value));
      case "guardrail":
        return labelled(shownName("guardrail", value));
      default:
        return labelled(value);
    }
  };
}
