import type { MetricInputs } from "./call-metrics";
import { METRIC_NAMES, METRICS, TURN_LISTS } from "./metrics";

/** The metrics that aggregate tallies. An index here is also an index into `MetricTable.tallies`. */
export const TALLY_METRICS = METRIC_NAMES.flatMap((name) => {
  const metric = METRICS[name];
  return metric.pooling === "percentile" ? [] : { name, metric };
});

/** Append-only columnar storage of call metrics, so that 100,000 calls aggregate in milliseconds. */
export interface MetricTable {
  rows: number;
  /**
   * One column per tally metric, holding each row's numerator and denominator. The denominator is 0 if not measured.
   */
  tallies: Float32Array[];
  /** The concatenated turn durations of all rows, in milliseconds. */
  times: Uint32Array;
  /** The start offset in `times` of each turn list of each row. The next entry is the end offset. */
  starts: Uint32Array;
}

export function createMetricTable(): MetricTable {
  const tallies = TALLY_METRICS.map(() => new Float32Array(0));
  return { rows: 0, tallies, times: new Uint32Array(0), starts: new Uint32Array(1) };
}

function ensureCapacity<Column extends Float32Array | Uint32Array>(
  column: Column,
  length: number,
  ColumnType: new (length: number) => Column,
): Column {
  if (length <= column.length) return column;
  const resized = new ColumnType(Math.ceil(length * 1.5));
  resized.set(column);
  return resized;
}

/** Appends `call` to `table` and returns its row index. */
export function appendMetricRow(table: MetricTable, call: MetricInputs): number {
  const row = table.rows++;
  if (table.rows * 2 > (table.tallies[0]?.length ?? 0)) {
    table.tallies = table.tallies.map((column) => ensureCapacity(column, table.rows * 2, Float32Array));
  }
  TALLY_METRICS.forEach(({ metric }, index) => {
    const [tally, column] = [metric.getTally(call), table.tallies[index]];
    if (!tally || !column || tally[1] === 0) return;
    column[row * 2] = tally[0];
    column[row * 2 + 1] = tally[1];
  });

  table.starts = ensureCapacity(table.starts, table.rows * TURN_LISTS.length + 1, Uint32Array);
  TURN_LISTS.forEach((list, index) => {
    const startIndex = row * TURN_LISTS.length + index;
    const start = table.starts[startIndex] ?? 0;
    table.times = ensureCapacity(table.times, start + call[list].length, Uint32Array);
    table.times.set(call[list], start);
    table.starts[startIndex + 1] = start + call[list].length;
  });
  return row;
}
