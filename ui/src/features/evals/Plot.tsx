// Each side's accuracy, with its interval, against its cost or its latency.

import { CartesianGrid, ErrorBar, ResponsiveContainer, Scatter, ScatterChart, XAxis, YAxis } from "recharts";
import type { SideFigures } from "@/api";
import { Section } from "@/kit";
import { AXIS, chartColor, color } from "@/kit/chart";
import { formatPercent } from "@/locales/format";

export interface PlotProps {
  title: string;
  sides: SideFigures[];
  /** Null where it is not known. */
  measure: (side: SideFigures) => number | null;
  format: (value: number) => string;
  /** Said below, where a side cannot be plotted. */
  unknown?: string;
}

export default function Plot({ title, sides, measure, format, unknown }: PlotProps) {
  const points = sides.flatMap((side, at) => {
    const { count, of, low, high } = side.accuracy;
    const [x, y] = [measure(side), count / of];
    return x === null || of === 0 ? [] : [{ x, y, interval: [y - low, high - y], fill: chartColor(at) }];
  });
  const lowest = Math.min(0.75, ...sides.map(({ accuracy }) => (accuracy.of > 0 ? accuracy.low : 1)));
  const ticks = [0, 0.25, 0.5, 0.75, 1].filter((tick) => tick > lowest - 0.25);
  return (
    <Section compact title={title}>
      {points.length > 0 && (
        <ResponsiveContainer height={200}>
          <ScatterChart title={title} margin={{ top: 8, right: 28, bottom: 0, left: 0 }}>
            <CartesianGrid stroke={color("line")} />
            <XAxis type="number" dataKey="x" domain={[0, "auto"]} tickFormatter={format} {...AXIS} />
            <YAxis
              type="number"
              dataKey="y"
              width={44}
              domain={[ticks[0] ?? 0, 1]}
              ticks={ticks}
              tickFormatter={(share) => formatPercent(share)}
              {...AXIS}
            />
            {points.map((point) => (
              <Scatter key={point.fill} data={[point]} fill={point.fill} isAnimationActive={false}>
                <ErrorBar dataKey="interval" direction="y" width={4} stroke={point.fill} isAnimationActive={false} />
              </Scatter>
            ))}
          </ScatterChart>
        </ResponsiveContainer>
      )}
      {unknown && sides.some((side) => side.accuracy.of > 0 && measure(side) === null) && (
        <p className="text-faint text-sm">{unknown}</p>
      )}
    </Section>
  );
}
