// A queue's stored name. Typing an existing queue as it is shown means that queue, and makes no twin of it.

import { useLiveTeam } from "@/api";
import { useTranslation } from "@/locales";
import { shownName, storedName } from "@/locales/names";
import { TextField } from "./FormFields";

interface QueueFieldProps {
  placeholder: string;
  value: string | null | undefined;
  onChange: (queue: string) => void;
}

export function QueueField({ placeholder, value, onChange }: QueueFieldProps) {
  const { t } = useTranslation();
  const { queues } = useLiveTeam();
  const typed = value ?? "";
  const shown = shownName("queue", typed);
  const settle = () => {
    const stored = storedName("queue", typed, queues);
    if (stored !== typed) onChange(stored);
  };
  return (
    <TextField
      label={t("inbox.parts.queue")}
      hint={shown === typed ? undefined : t("studio.triage.shownAs", { name: shown })}
      placeholder={placeholder}
      value={typed}
      onChange={onChange}
      onBlur={settle}
    />
  );
}
