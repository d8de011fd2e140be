// The look that all charts share.

export const color = (role: string): string => `var(--color-${role})`;

/** Of the first, second, third or fourth series. */
export const chartColor = (at: number): string => color(`chart-${at + 1}`);

export const AXIS = { tick: { fill: color("faint"), fontSize: 11 }, tickLine: false, axisLine: false };
