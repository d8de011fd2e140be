// Where triage put a ticket, in words.
import type { PlacedPart, Placement } from "@/api";
import { textOr, useTranslation } from "@/locales";
import { shownName } from "@/locales/names";
import { useCategoryName } from "./teamParts";

export const PLACED_PARTS = ["category", "queue", "priority"] as const;

export function usePlacedName(): (part: PlacedPart, value: Placement[PlacedPart]) => string {
  const { t } = useTranslation();
  const categoryName = useCategoryName();
  return (part, value) => {
    if (!value) return t("kit.none");
    if (part === "category") return categoryName(value);
    return part === "queue" ? shownName("queue", value) : textOr(`inbox.priorities.${value}`, value);
  };
}
