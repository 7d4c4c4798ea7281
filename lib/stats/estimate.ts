import { formatPercent } from "@/lib/shared/format";

/** At 95% confidence unless another level was requested. */
export interface Interval {
  low: number;
  high: number;
}

/** A value with its sample size, or the reason why it is undefined. */
export type Estimate =
  { value: number; count: number; interval: Interval | null } | { value: null; count: number; reason: string };

/** An item that represents `weight` items of its population: the inverse of its inclusion probability. 1 if absent. */
export interface Weighted {
  weight?: number;
}

/** The normal quantile for a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;

export function createUndefinedEstimate(reason: string, count = 0): Estimate {
  return { value: null, count, reason };
}

export function sumWeighted<Item extends Weighted>(items: readonly Item[], getAmount: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + (item.weight ?? 1) * getAmount(item), 0);
}

/** Kish's effective sample size: how many equally weighted items would be as precise. */
export function computeEffectiveSampleSize(items: readonly Weighted[]): number {
  return items.length === 0 ? 0 : sumWeighted(items, () => 1) ** 2 / sumWeighted(items, (item) => item.weight ?? 1);
}

export const ESTIMATE_FORMATS = {
  percent: (value: number) => formatPercent(value, 1),
  decimal: (value: number) => value.toFixed(2).replace("-0.00", "0.00"),
};

export type EstimateFormat = keyof typeof ESTIMATE_FORMATS;

export function formatInterval({ low, high }: Interval, format: EstimateFormat): string {
  return `${ESTIMATE_FORMATS[format](low)} to ${ESTIMATE_FORMATS[format](high)}`;
}
