/** The q-quantile with linear interpolation between ranks (as NumPy's default), or null with no values. */
export function computeQuantile(values: ArrayLike<number>, q: number): number | null {
  return computeSortedQuantile(Float64Array.from(values).sort(), q);
}

export function computeSortedQuantile(sorted: ArrayLike<number>, q: number): number | null {
  const rank = (sorted.length - 1) * q;
  const below = sorted[Math.floor(rank)];
  const above = sorted[Math.ceil(rank)];
  if (below === undefined || above === undefined) return null;
  return below + (above - below) * (rank - Math.floor(rank));
}
