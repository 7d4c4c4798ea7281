import { MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import { compareMetrics } from "@/lib/eval/metrics/compare";
import { createSyntheticCall, reportOfSynthetic, withFindings } from "./synthetic-call";

export const computeTrialFraction = (trials: number, happens: () => boolean) =>
  Array.from({ length: trials }).filter(happens).length / trials;

export const addDelay = (call, ms: number) => ({
  ...call,
  gaps_no_tool: call.gaps_no_tool.map((gap) => gap + ms),
  gaps_tool: call.gaps_tool.map((gap) => gap + ms),
});

/** One synthetic release, and trials that each compare two random sets of its calls with none in common. */
export function releaseTrials(random: () => number, size: number) {
  const release = Array.from({ length: size }, (_, index) => {
    // Calls differ in length, and one in twenty goes wrong throughout.
    const bad = index % 20 === 0;
    const call = createSyntheticCall(random, { exchanges: 2 + (index % 15), gapMs: bad ? 2500 : 900 });
    const report = withFindings(reportOfSynthetic(call), random, bad ? { errorRate: 0.4, flags: 5 } : {});
    return computeCallMetrics(report, call.log);
  });
  const { table } = MetricAggregator.of(release);

  function sides(a: number, b: number) {
    const rows = release
      .map((_, row) => ({ row, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ row }) => row);
    return [rows.slice(0, a), rows.slice(a, a + b)];
  }

  return {
    release,
    table,
    findsDifference(a: number, b: number, { paired = false } = {}): boolean {
      const [before, after] = sides(a, b);
      const pairs = paired ? before.map((row, at) => [release[row], release[after[at]]]) : [];
      return compareMetrics(new MetricAggregator(table, before), new MetricAggregator(table, after), { pairs }).some(
        ({ verdict }) => verdict === "better" || verdict === "worse",
      );
    },
    findsSlowdown(calls: number, ms: number): boolean {
      const [before, after] = sides(calls, calls);
      const changes = compareMetrics(
        new MetricAggregator(table, before),
        MetricAggregator.of(after.map((row) => addDelay(release[row], ms))),
      );
      return changes.some(({ metric, verdict }) => metric.startsWith("gap") && verdict === "worse");
    },
  };
}
