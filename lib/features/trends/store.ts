import { setImmediate } from "node:timers/promises";
import type { CallOrigin } from "@/lib/eval/call-types";
import { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import { appendMetricRow, createMetricTable, type MetricTable } from "@/lib/eval/metrics/table";
import { getCallLog, getCallReport } from "@/lib/features/calls/queries/calls";
import { splitTag } from "@/lib/features/calls/tags";
import {
  listCallChangesAfter,
  listCallIdsWithoutMetrics,
  loadMetricInputs,
  type StoredMetricInputs,
  saveCallMetrics,
} from "@/lib/features/evaluation/queries";
import { getAppContext } from "@/lib/server/app-context";
import { runInBatches } from "@/lib/server/db/transaction";
import { getDataPath } from "@/lib/shared/paths";

/** About 15 ms of work. */
const CALLS_PER_BATCH = 500;

/** A changed call appends a new row. Above this many rows per call, plus `MAX_EXTRA_ROWS`, the store is rebuilt. */
const MAX_ROWS_PER_CALL = 1.5;
const MAX_EXTRA_ROWS = 10_000;

export interface CachedCall extends Omit<StoredMetricInputs, "facts"> {
  row: number;
  /** Interned: calls measured with the same models share one object. */
  models: Record<string, string>;
}

/** The in-memory metrics of every evaluated call. */
export interface MetricStore {
  table: MetricTable;
  calls: Map<number, CachedCall>;
  modelSets: Map<string, CachedCall["models"]>;
  lastChange: number;
}

const createMetricStore = (): MetricStore => ({
  table: createMetricTable(),
  calls: new Map(),
  modelSets: new Map(),
  lastChange: 0,
});

function rebuildCallMetrics(callId: number): void {
  const report = getCallReport(callId);
  if (report) saveCallMetrics(callId, computeCallMetrics(report, getCallLog(callId)));
}

/** Applies up to `CALLS_PER_BATCH` changes to `store`. Returns true if more may remain. */
function applyChanges(store: MetricStore): boolean {
  const changes = listCallChangesAfter(store.lastChange, CALLS_PER_BATCH);
  const ids = changes.map(({ callId }) => callId);
  const changedCalls = ids.length > 0 ? loadMetricInputs(ids) : [];
  for (const id of ids) store.calls.delete(id);
  for (const { id, at, origin, tags, confusions, facts: metricInputs } of changedCalls) {
    const key = JSON.stringify(metricInputs.models);
    const models = store.modelSets.get(key) ?? metricInputs.models;
    store.modelSets.set(key, models);
    store.calls.set(id, { id, at, origin, tags, confusions, models, row: appendMetricRow(store.table, metricInputs) });
  }
  store.lastChange = changes.at(-1)?.id ?? store.lastChange;
  return changes.length === CALLS_PER_BATCH;
}

declare module "@/lib/server/app-context" {
  interface AppContext {
    /** By data directory. */
    metricStores?: Map<string, { store: MetricStore; restored?: Promise<void> }>;
  }
}

/** Returns the store after loading the calls that changed since `lastChange`. */
export async function loadMetricStore(): Promise<MetricStore> {
  const context = getAppContext();
  context.metricStores ??= new Map();
  const entry = context.metricStores.getOrInsertComputed(getDataPath(), () => ({ store: createMetricStore() }));
  entry.restored ??= runInBatches(listCallIdsWithoutMetrics(), rebuildCallMetrics).catch((error: unknown) => {
    entry.restored = undefined;
    throw error;
  });
  await entry.restored;
  if (entry.store.table.rows > entry.store.calls.size * MAX_ROWS_PER_CALL + MAX_EXTRA_ROWS)
    entry.store = createMetricStore();
  while (applyChanges(entry.store)) await setImmediate();
  return entry.store;
}

export interface CachedCallFilter {
  origin: readonly CallOrigin[];
  /** As in the calls list, except that `key:` with no value selects calls without that tag. */
  tag?: readonly string[];
  from?: number | null;
  to?: number | null;
}

/** A call's value of a tag, or "" if it has none. */
export function getTagValue({ tags }: CachedCall, key: string): string {
  const value = tags[key];
  return typeof value === "string" ? value : "";
}

export function selectCalls(
  calls: Iterable<CachedCall>,
  { origin, tag = [], from, to }: CachedCallFilter,
): CachedCall[] {
  const tagFilters = [...Map.groupBy(tag.map(splitTag), ([key]) => key)].map(([key, pairs]) => ({
    key,
    values: pairs.map(([, value]) => value),
  }));
  const [start, end] = [from ?? Number.NEGATIVE_INFINITY, to ?? Number.POSITIVE_INFINITY];
  const selectedCalls: CachedCall[] = [];
  for (const call of calls) {
    if (call.at < start || call.at >= end || !origin.includes(call.origin)) continue;
    if (tagFilters.every(({ key, values }) => values.includes(getTagValue(call, key)))) selectedCalls.push(call);
  }
  return selectedCalls;
}

export function createAggregator({ table }: MetricStore, calls: readonly CachedCall[]): MetricAggregator {
  const rows = new Int32Array(calls.length);
  for (let index = 0; index < rows.length; index++) rows[index] = calls[index]?.row ?? 0;
  return new MetricAggregator(table, rows);
}

/**
 * Returns `requestedOrigins` if not empty. Defaults to "real", or to "sample" if there are samples but no real calls.
 */
export function resolveOrigins(store: MetricStore, requestedOrigins: CallOrigin[]): CallOrigin[] {
  if (requestedOrigins.length > 0) return requestedOrigins;
  let hasSamples = false;
  for (const { origin } of store.calls.values()) {
    if (origin === "real") return ["real"];
    hasSamples ||= origin === "sample";
  }
  return [hasSamples ? "sample" : "real"];
}
