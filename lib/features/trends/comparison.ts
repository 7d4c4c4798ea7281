import type { FlagKind } from "@/lib/eval/flags";
import type { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { compareMetrics } from "@/lib/eval/metrics/compare";
import { METRIC_NAMES, METRICS, type TurnRange } from "@/lib/eval/metrics/metrics";
import { findFlag } from "@/lib/features/calls/queries/flags";
import { computeSortedQuantile } from "@/lib/stats/quantile";
import { listFirstOccurrences } from "./markers";
import type { CompareQuery } from "./params";
import { type CachedCall, createAggregator, getTagValue, loadMetricStore, resolveOrigins, selectCalls } from "./store";

const COMPARED_METRICS = METRIC_NAMES.filter((name) => METRICS[name].margin !== undefined);

const MAX_TAG_VALUES = 200;
const MAX_CONFUSIONS = 15;
const MAX_CLIPS_PER_CONFUSION = 3;
const MIN_BINS = 24;
const MAX_BINS = 40;
const BIN_WIDTHS_MS = [25, 50, 100, 200, 250, 500, 1000, 2000, 5000];

/** Builds a histogram of turn durations per side, with a shared bin width. The last bin includes all longer turns. */
function computeHistograms(aggregators: MetricAggregator[], range: TurnRange) {
  const sides = aggregators.map((aggregator) => aggregator.getSortedTimes(range).times);
  const maxP99Ms = Math.max(0, ...sides.map((times) => computeSortedQuantile(times, 0.99) ?? 0));
  const targetBinCount = Math.min(
    MAX_BINS,
    Math.max(MIN_BINS, 2 * Math.sqrt(Math.max(0, ...sides.map(({ length }) => length)))),
  );
  const binWidthMs =
    BIN_WIDTHS_MS.find((ms) => maxP99Ms / ms < targetBinCount) ?? Math.ceil(maxP99Ms / targetBinCount / 1000) * 1000;
  const binCount = Math.floor(maxP99Ms / binWidthMs) + 1;
  const turns = sides.map((times) => {
    const counts = new Array<number>(binCount).fill(0);
    for (let index = 0; index < times.length; index++) {
      const bin = Math.min(binCount - 1, Math.floor((times[index] ?? 0) / binWidthMs));
      counts[bin] = (counts[bin] ?? 0) + 1;
    }
    return counts;
  });
  return { width_ms: binWidthMs, turns };
}

export type TurnDistribution = ReturnType<typeof computeHistograms>;

/** Lists the `MAX_CONFUSIONS` most frequent pairs of logged and recognized text. Rejected flags are excluded. */
function listTopConfusions(sides: CachedCall[][]) {
  const confusionsByKey = new Map<
    string,
    { kind: FlagKind; logged: string; heard: string; flags: [number[], number[]] }
  >();
  for (const [side, calls] of sides.entries()) {
    for (const [flagId, kind, logged, heard] of calls.flatMap(({ confusions }) => confusions)) {
      const key = JSON.stringify([kind, logged, heard]).toLowerCase();
      const entry = confusionsByKey.get(key) ?? { kind, logged, heard, flags: [[], []] };
      entry.flags[side]?.push(flagId);
      confusionsByKey.set(key, entry);
    }
  }
  return [...confusionsByKey.values()]
    .sort((a, b) => b.flags[0].length + b.flags[1].length - a.flags[0].length - a.flags[1].length)
    .slice(0, MAX_CONFUSIONS)
    .map(({ flags: [a, b], ...confusion }) => ({
      ...confusion,
      counts: [a.length, b.length] as const,
      clips: [...a.slice(-MAX_CLIPS_PER_CONFUSION), ...b.slice(-MAX_CLIPS_PER_CONFUSION)]
        .slice(-MAX_CLIPS_PER_CONFUSION)
        .flatMap((id) => {
          const flag = findFlag(id);
          return flag ? { flagId: id, callId: flag.callId, start_ms: flag.start_ms, end_ms: flag.end_ms } : [];
        }),
    }));
}

/** Compares the values `a` and `b` of the tag `by`. Defaults to the two newest releases. */
export async function computeTagComparison(query: CompareQuery) {
  const store = await loadMetricStore();
  const origin = resolveOrigins(store, query.origin);
  const calls = selectCalls(store.calls.values(), { origin, tag: query.tag });
  const by = query.by ?? "release";
  const values = listFirstOccurrences(calls, (call) => getTagValue(call, by))
    .slice(-MAX_TAG_VALUES)
    .map(({ value }) => value);
  const b = query.b ?? values.findLast((value) => value !== query.a) ?? null;
  const a = query.a ?? values[values.indexOf(b ?? "") - 1] ?? values.findLast((value) => value !== b) ?? null;
  const filterCallsByValue = (value: string | null) => calls.filter((call) => getTagValue(call, by) === value);
  const [callsA, callsB] = [filterCallsByValue(a), filterCallsByValue(b)];
  const [aggregatorA, aggregatorB] = [createAggregator(store, callsA), createAggregator(store, callsB)];
  const collectAgents = (side: CachedCall[]) => new Set(side.map((call) => getTagValue(call, "agent")));
  const [agentsA, agentsB] = [collectAgents(callsA), collectAgents(callsB)];

  return {
    origin,
    tag: query.tag,
    by,
    values,
    a,
    b,
    calls: [callsA.length, callsB.length] as const,
    same_agents: agentsA.size === agentsB.size && [...agentsA].every((agent) => agentsB.has(agent)),
    changes: compareMetrics(aggregatorA, aggregatorB, { metrics: COMPARED_METRICS }).filter(
      ({ before, after }) => before || after,
    ),
    gaps: computeHistograms([aggregatorA, aggregatorB], "gaps"),
    stops: computeHistograms([aggregatorA, aggregatorB], "stops"),
    confusions: listTopConfusions([callsA, callsB]),
  };
}

export type TagComparison = Awaited<ReturnType<typeof computeTagComparison>>;
