import { computePerCallValues } from "@/lib/eval/metrics/aggregator";
import { METRICS, type MetricName, type TurnRange } from "@/lib/eval/metrics/metrics";
import type { Report } from "@/lib/eval/report";
import type { Span } from "@/lib/eval/span";
import { findCall, getCallReport } from "@/lib/features/calls/queries/calls";
import { listCallFlags, type ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { runInBatches } from "@/lib/server/db/transaction";
import { formatMs } from "@/lib/shared/format";
import type { PointQuery } from "./params";
import { createAggregator, loadMetricStore, resolveOrigins, selectCalls } from "./store";

const MAX_LISTED_CALLS = 25;
export const MAX_EXPORTED_CALLS = 5000;

/** The span of a call that contributes most to the metric. */
export interface CallExcerpt extends Span {
  flagId?: number;
  message: string;
}

function findSlowestTurn({ turns, overlaps, response_gaps }: Report, range: TurnRange): CallExcerpt | undefined {
  const candidates =
    range === "stops"
      ? turns.flatMap(({ stop_latency_ms: ms, start_ms, end_ms }) => {
          const bargeIn = overlaps.find(
            (overlap) => overlap.kind === "barge-in" && overlap.start_ms >= start_ms && overlap.start_ms < end_ms,
          );
          return ms === null || !bargeIn ? [] : { start_ms: bargeIn.start_ms, ms };
        })
      : response_gaps
          .filter(({ tool_ms }) => range === "gaps" || (tool_ms !== undefined) === (range === "gaps_tool"))
          .map(({ start_ms, end_ms }) => ({ start_ms, ms: end_ms - start_ms }));
  const [worst] = candidates.sort((a, b) => b.ms - a.ms);
  if (!worst) return undefined;
  const message = `${range === "stops" ? "The agent talked on for" : "The caller waited"} ${formatMs(worst.ms)}.`;
  return { start_ms: worst.start_ms, end_ms: worst.start_ms + worst.ms, message };
}

function isEvidence(name: MetricName, { kind, raised, verdict }: ReviewedFlag): boolean {
  if (!METRICS[name].kinds?.includes(kind)) return false;
  if (name.startsWith("confirmed")) return verdict === "confirmed";
  return raised && (name !== "backlog" || verdict === null);
}

function findExcerpt(name: MetricName, callId: number): CallExcerpt | undefined {
  const metric = METRICS[name];
  if (metric.pooling === "percentile") {
    const report = getCallReport(callId);
    return report ? findSlowestTurn(report, metric.turns) : undefined;
  }
  const [flag] = listCallFlags(callId)
    .filter((candidate) => isEvidence(name, candidate))
    .sort((a, b) => b.sortPriority - a.sortPriority);
  return flag && { start_ms: flag.start_ms, end_ms: flag.end_ms, flagId: flag.id, message: flag.message };
}

/** Lists up to `limit` of the calls aggregated in a point, worst first. */
export async function listPointCalls({ metric, ...query }: PointQuery, limit = MAX_LISTED_CALLS) {
  const store = await loadMetricStore();
  const calls = selectCalls(store.calls.values(), { ...query, origin: resolveOrigins(store, query.origin) });
  const values = computePerCallValues(createAggregator(store, calls), metric);
  const { higherIsBetter, kinds } = METRICS[metric];
  const ranked = calls
    .flatMap(({ id, at }, index) => {
      const value = values[index];
      return value === undefined || (kinds && value === 0) ? [] : { id, at, value };
    })
    .sort((a, b) => (higherIsBetter ? a.value - b.value : b.value - a.value));
  const worst: ((typeof ranked)[number] & { name: string; excerpt?: CallExcerpt })[] = [];
  await runInBatches(ranked.slice(0, limit), (call) =>
    worst.push({ ...call, name: findCall(call.id)?.name ?? "", excerpt: findExcerpt(metric, call.id) }),
  );
  return { total: ranked.length, calls: worst };
}

export type PointCalls = Awaited<ReturnType<typeof listPointCalls>>;
