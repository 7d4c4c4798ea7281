import type { MetricUnit } from "@/lib/eval/metrics/metrics";
import { formatCount } from "@/lib/shared/format";

const MAX_STEPS = 5;

/** The minimum span of an axis, so that a series of zeros is not scaled to 400%. */
const MIN_AXIS_SPAN: Record<MetricUnit, number> = {
  ms: 500,
  share: 0.01,
  per_100_calls: 5,
  score: 1,
  flags: 5,
  usd: 0.05,
};

const roundTick = (value: number) => Number(value.toPrecision(3));

export const TICK_FORMATS: Record<MetricUnit, (value: number) => string> = {
  ms: (value) => (value === 0 ? "0" : `${roundTick(value / 1000)} s`),
  share: (value) => `${roundTick(value * 100)}%`,
  per_100_calls: (value) => String(roundTick(value)),
  score: (value) => value.toFixed(1),
  flags: formatCount,
  usd: (value) => `$${roundTick(value)}`,
};

/** Returns props for a y-axis with round ticks that cover `values`. It starts at 0 unless `unit` is "score". */
export function computeValueAxis(unit: MetricUnit, values: number[]) {
  const [minValue, maxValue] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(0, MIN_AXIS_SPAN[unit] - (maxValue - minValue)) / 2;
  const [low, high] =
    unit === "score"
      ? [Math.max(1, minValue - margin), Math.min(5, maxValue + margin)]
      : [0, Math.max(maxValue, MIN_AXIS_SPAN[unit])];
  const minStep = (high - low) / MAX_STEPS;
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * ([1, 2, 5].find((size) => size * power >= minStep) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, tick) => (first + tick) * step);
  return { ticks, domain: [first * step, last * step], interval: 0, tickFormatter: TICK_FORMATS[unit] };
}
