// What came in and what was solved in each hour of the day.
import type { DeskFigures } from "@/api";
import { Section } from "@/kit";
import { writeClock } from "@/kit/clock";
import { useTranslation } from "@/locales";
import { formatLabelled, formatNumber } from "@/locales/format";
import { Tickets } from "./Tickets";

const BARS = [
  ["came_in", "var(--color-chart-1)"],
  ["solved", "var(--color-chart-2)"],
] as const;

export function Hours({ hours }: { hours: DeskFigures[] }) {
  const { t } = useTranslation();
  const most = Math.max(1, ...hours.flatMap((hour) => BARS.map(([name]) => hour[name].count)));
  const legend = BARS.map(([name, background]) => (
    <span key={name} className="flex items-center gap-1 text-faint text-xs">
      <span className="size-2 rounded-full" style={{ background }} />
      {t(`report.${name}`)}
    </span>
  ));
  return (
    <Section compact title={t("report.overTheDay")} actions={legend}>
      <div className="flex gap-1">
        {hours.map((figures, hour) => (
          <div key={hour} className="flex min-w-0 flex-1 flex-col gap-1">
            <div className="flex h-28 gap-px border-b">
              {BARS.map(([name, background]) => {
                const { count } = figures[name];
                const words = `${writeClock(hour * 60)} ${formatLabelled(t(`report.${name}`), formatNumber(count))}`;
                if (count === 0) return <span key={name} className="flex-1" />;
                return (
                  <Tickets key={name} of={figures[name]} className="flex flex-1 items-end rounded-t-sm hover:bg-hover">
                    <span
                      role="img"
                      aria-label={words}
                      title={words}
                      className="min-h-0.5 w-full rounded-t-sm"
                      style={{ background, height: `${(count / most) * 100}%` }}
                    />
                  </Tickets>
                );
              })}
            </div>
            <span className="text-center text-faint text-xs tabular-nums">{hour}</span>
          </div>
        ))}
      </div>
    </Section>
  );
}
