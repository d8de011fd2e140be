// A category's or a rule's priority.

import type { Priority } from "@/api";
import { useTranslation } from "@/locales";
import { choices } from "@/locales/choices";
import { type Bound, ChoiceField } from "./FormFields";

export function PriorityField(props: Omit<Bound<Priority, Priority | undefined>, "label"> & { none?: string }) {
  const { t } = useTranslation();
  const options = choices("inbox.priorities", ["high", "medium", "low"]);
  return <ChoiceField {...props} label={t("inbox.parts.priority")} options={options} />;
}
