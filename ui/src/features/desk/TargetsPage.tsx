// Settings > Reply targets: how soon each priority is answered, and in which hours the clock runs.
import { type ReplyTargets, useAction, useCall } from "@/api";
import {
  Button,
  Checkbox,
  Clash,
  ErrorNote,
  Field,
  Input,
  ListField,
  Loaded,
  readNumber,
  Section,
  Switch,
  toast,
  useKept,
} from "@/kit";
import { readClock, writeClock } from "@/kit/clock";
import { useTranslation } from "@/locales";
import { formatWeekday } from "@/locales/format";

const PRIORITIES = ["high", "medium", "low"] as const;

/** The form as it is typed. */
interface Form {
  before: ReplyTargets;
  hours: string[];
  hasWeek: boolean;
  days: Array<{ isOpen: boolean; from: string; to: string }>;
  holidays: string[];
}

function formOf(before: ReplyTargets): Form {
  const days = Array.from({ length: 7 }, (_, day) => {
    const { from, to } = before.week?.[day] ?? { from: 9 * 60, to: 18 * 60 };
    return { isOpen: before.week ? Boolean(before.week[day]) : day < 5, from: writeClock(from), to: writeClock(to) };
  });
  const hours = PRIORITIES.map((priority) => before[priority]).map((minutes) =>
    minutes ? String(Number((minutes / 60).toFixed(3))) : "",
  );
  return { before, hours, hasWeek: before.week !== null, days, holidays: before.holidays };
}

const isHours = (typed: string) => (readNumber(typed) ?? 1) > 0;

/** Null while a field cannot be read. */
function targetsOf({ hours, hasWeek, days, holidays }: Form): ReplyTargets | null {
  const week = days.map(({ isOpen, from, to }) => (isOpen ? { from: readClock(from), to: readClock(to) } : null));
  if (!hours.every(isHours) || (hasWeek && week.some((day) => day?.from === null || day?.to === null))) return null;
  const [high = null, medium = null, low = null] = hours
    .map(readNumber)
    .map((count) => count && Math.ceil(Number((count * 60).toFixed(1))));
  return { high, medium, low, week: hasWeek ? (week as ReplyTargets["week"]) : null, holidays };
}

function TargetsForm({ stored }: { stored: ReplyTargets }) {
  const { t } = useTranslation();
  const kept = useKept<Form>("targets");
  const form = kept.value ?? formOf(stored);
  const change = (parts: Partial<Form>) => kept.set({ ...form, ...parts });
  const save = useAction("desk.set_targets", {
    onError: () => undefined,
    onSuccess: () => {
      kept.set(null);
      toast(t("kit.saved"));
    },
  });
  const after = targetsOf(form);
  const discard = () => {
    kept.set(null);
    save.reset();
  };
  return (
    <>
      <Section title={t("desk.targets.title")} description={t("desk.targets.hint")}>
        {PRIORITIES.map((priority, at) => (
          <Field
            key={priority}
            inline
            label={t(`desk.targets.${priority}`)}
            error={!isHours(form.hours[at] ?? "") && t("kit.notNumber")}
          >
            <Input
              className="w-28"
              inputMode="decimal"
              placeholder={t("kit.none")}
              value={form.hours[at]}
              onChange={(event) => change({ hours: form.hours.with(at, event.target.value) })}
            />
          </Field>
        ))}
      </Section>
      <Section title={t("desk.targets.hours")} description={t("desk.targets.hoursHint")}>
        <Field inline label={t("desk.targets.onlyThen")}>
          <Switch checked={form.hasWeek} onChange={(hasWeek) => change({ hasWeek })} />
        </Field>
        <div className="flex flex-col gap-1.5 empty:hidden">
          {form.hasWeek &&
            form.days.map((day, at) => (
              <div key={at} className="flex h-7 items-center gap-2">
                <div className="flex-1">
                  <Checkbox
                    label={formatWeekday(at)}
                    checked={day.isOpen}
                    onChange={(isOpen) => change({ days: form.days.with(at, { ...day, isOpen }) })}
                  />
                </div>
                {day.isOpen &&
                  (["from", "to"] as const).map((end) => (
                    <Input
                      key={end}
                      aria-label={t(`desk.targets.${end}`, { day: formatWeekday(at) })}
                      aria-invalid={readClock(day[end]) === null}
                      className="w-20 text-center tabular-nums aria-invalid:border-danger!"
                      value={day[end]}
                      onChange={(event) => change({ days: form.days.with(at, { ...day, [end]: event.target.value }) })}
                    />
                  ))}
              </div>
            ))}
        </div>
        <ListField
          label={t("desk.targets.holidays")}
          hint={t("desk.targets.holidaysHint")}
          value={form.holidays}
          onChange={(holidays) => change({ holidays })}
        />
        {save.error?.kind === "stale" ? (
          <Clash
            theirs={stored}
            mine={after}
            onKeepMine={() => save.mutate({ before: stored, after })}
            onKeepTheirs={discard}
          />
        ) : (
          <ErrorNote error={save.error} />
        )}
        <div className="flex items-center justify-end gap-2">
          {!after && <span className="text-danger text-sm">{t("desk.targets.unreadable")}</span>}
          {kept.value && <Button onClick={discard}>{t("kit.cancel")}</Button>}
          <Button
            variant="primary"
            disabled={!kept.value || !after}
            busy={save.isPending}
            onClick={() => save.mutate({ before: form.before, after })}
          >
            {t("kit.save")}
          </Button>
        </div>
      </Section>
    </>
  );
}

export default function TargetsPage() {
  return <Loaded query={useCall("desk.targets", null)}>{(stored) => <TargetsForm stored={stored} />}</Loaded>;
}
