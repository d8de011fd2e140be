// Up to three figures over the days.
import { CartesianGrid, Line, LineChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import type { Activity, Overview } from "@/api";
import { Section } from "@/kit";
import { AXIS, chartColor, color } from "@/kit/chart";
import { formatDate } from "@/locales/format";

interface ChartProps {
  title: string;
  days: Overview["days"];
  /** By name. A day without a figure is null, and leaves a gap. */
  series: Record<string, (day: Activity) => number | null>;
  format: (value: number) => string;
}

export function Chart({ title, days, series, format }: ChartProps) {
  const lines = Object.entries(series).map(([name, read], at) => ({ name, read, stroke: chartColor(at) }));
  const points = Object.entries(days).map(([day, figures]) => ({
    day: formatDate(new Date(`${day}T12:00`).getTime()),
    figures,
  }));
  const legend =
    lines.length > 1 &&
    lines.map(({ name, stroke }) => (
      <span key={name} className="flex items-center gap-1 text-faint text-xs">
        <span className="size-2 rounded-full" style={{ background: stroke }} />
        {name}
      </span>
    ));
  return (
    <Section compact title={title} actions={legend}>
      <ResponsiveContainer height={140}>
        <LineChart data={points} title={title} margin={{ top: 6, right: 16, bottom: 0, left: 0 }}>
          <CartesianGrid vertical={false} stroke={color("line")} />
          <XAxis dataKey="day" minTickGap={24} {...AXIS} />
          <YAxis width={54} tickCount={3} tickFormatter={format} {...AXIS} />
          <Tooltip
            isAnimationActive={false}
            formatter={(value) => format(Number(value))}
            contentStyle={{ background: color("raised"), borderColor: color("line-strong"), borderRadius: 6 }}
            itemStyle={{ color: color("ink") }}
          />
          {lines.map(({ name, read, stroke }) => (
            <Line
              key={name}
              name={name}
              dataKey={(point: { figures: Activity }) => read(point.figures)}
              stroke={stroke}
              strokeWidth={1.5}
              dot={{ r: 1.5, fill: stroke }}
              isAnimationActive={false}
            />
          ))}
        </LineChart>
      </ResponsiveContainer>
    </Section>
  );
}
