// Snoozes until any day and time.
import { useState } from "react";
import { Confirm, Field, Input, TextField } from "@/kit";
import { daysAfter, localDate, readClock } from "@/kit/clock";
import { useTranslation } from "@/locales";
import { formatDateTime } from "@/locales/format";

export default function SnoozeDialog({ onPick, onClose }: { onPick: (until: number) => void; onClose: () => void }) {
  const { t } = useTranslation();
  const [date, setDate] = useState(() => daysAfter(localDate(), 1));
  const [time, setTime] = useState("09:00");
  const until = new Date(`${date}T00:00`).setHours(0, readClock(time) ?? Number.NaN);
  const isAhead = until > Date.now();
  return (
    <Confirm
      open
      title={t("inbox.snooze.until")}
      description={isAhead ? formatDateTime(until) : t("inbox.snooze.notAhead")}
      confirmLabel={t("inbox.parts.snoozed_until")}
      disabled={!isAhead}
      onClose={onClose}
      onConfirm={() => {
        onClose();
        onPick(until);
      }}
    >
      <div className="flex gap-3">
        <Field label={t("inbox.snooze.day")} className="flex-1">
          <Input type="date" min={localDate()} value={date} onChange={(event) => setDate(event.target.value)} />
        </Field>
        <TextField label={t("inbox.snooze.time")} value={time} onChange={setTime} />
      </div>
    </Confirm>
  );
}
