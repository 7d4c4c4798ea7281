import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { MetricAggregator, toMetricEstimate } from "@/lib/eval/metrics/aggregator";
import { compareMetrics } from "@/lib/eval/metrics/compare";
import { sortTimes } from "@/lib/eval/metrics/sort-times";
import { createSeededRandom } from "@/lib/stats/random";
import { computeCriticalValue } from "@/lib/stats/student";
import { addDelay, computeTrialFraction, releaseTrials } from "../support/release-trials";

const random = createSeededRandom("verdicts");
let trials: ReturnType<typeof releaseTrials>;
let release;
let table;

beforeAll(() => {
  trials = releaseTrials(random, 600);
  ({ release, table } = trials);
});

const sampleRows = (count: number) => Array.from({ length: count }, () => Math.floor(random() * release.length));

const getOutcome = (changes, name) => changes.find(({ metric }) => metric === name).verdict;

describe("comparing two sets of calls", () => {
  it.each([
    [6, 6],
    [15, 15],
    [50, 50],
    [300, 300],
    [400, 8],
  ])("has a false positive rate of at most 5% for %i and %i calls of one release", (a, b) => {
    expect(computeTrialFraction(600, () => trials.findsDifference(a, b))).toBeLessThanOrEqual(0.05);
  });

  it.each([4, 12])("has a false positive rate of at most 5% for %i paired calls", (size) => {
    expect(computeTrialFraction(600, () => trials.findsDifference(size, size, { paired: true }))).toBeLessThanOrEqual(
      0.05,
    );
  });

  it("detects a 300 ms slowdown in over 95% of trials with 100 unpaired calls per side", () => {
    expect(computeTrialFraction(200, () => trials.findsSlowdown(100, 300))).toBeGreaterThan(0.95);
  });

  it("returns better for a shorter gap and worse for a lower score", () => {
    const modifiedCalls = release.map((call) => ({
      ...addDelay(call, -150),
      dnsmos_agent: [call.dnsmos_agent[0] - 0.3, 1],
    }));
    const changes = compareMetrics(MetricAggregator.of(release), MetricAggregator.of(modifiedCalls));
    expect([getOutcome(changes, "gap_p50"), getOutcome(changes, "dnsmos_agent")]).toEqual(["better", "worse"]);
  });

  it("returns same for a significant difference below the metric's margin", () => {
    const rows = sampleRows(20_000);
    const changes = compareMetrics(
      new MetricAggregator(table, rows),
      MetricAggregator.of(rows.map((row) => addDelay(release[row], 25))),
    );
    expect(changes[0].interval.low).toBeGreaterThan(0);
    expect(changes[0].verdict).toBe("same");
  });

  it("returns unclear for a 200 ms difference from 5 calls of 500 turns per side", () => {
    const createLongCall = (gap) => ({
      ...release[1],
      gaps_tool: [],
      gaps_no_tool: Array.from({ length: 500 }, (_, turn) => gap + (turn % 20)),
    });
    const changes = compareMetrics(
      MetricAggregator.of([500, 700, 900, 1100, 1300].map(createLongCall)),
      MetricAggregator.of([700, 900, 1100, 1300, 1500].map(createLongCall)),
    );
    expect(changes[0]).toMatchObject({ difference: 200, verdict: "unclear" });
  });

  it("returns a null outcome for a metric that one side did not measure", () => {
    const changes = compareMetrics(
      MetricAggregator.of(release),
      MetricAggregator.of(release.map((call) => ({ ...call, wer: undefined }))),
    );
    expect(changes.find(({ metric }) => metric === "wer")).toMatchObject({
      after: null,
      difference: null,
      verdict: null,
    });
  });
});

describe("a point's interval", () => {
  it.each(["gap_p50", "gap_p95", "disagreement", "dnsmos_agent", "flags.talk-over"])(
    "contains the population value of %s in over 85% of trials",
    (name) => {
      const populationValue = MetricAggregator.of(release).aggregate(name).value;
      const coverage = computeTrialFraction(500, () => {
        const { low, high } = toMetricEstimate(new MetricAggregator(table, sampleRows(40)).aggregate(name)).interval;
        return low <= populationValue && populationValue <= high;
      });
      expect(coverage).toBeGreaterThan(0.85);
    },
  );

  it("has nonzero width for a rate of 0, and is null for one call", () => {
    expect(
      toMetricEstimate(MetricAggregator.of(release.slice(0, 30)).aggregate("flags.pace")).interval.high,
    ).toBeGreaterThan(10);
    expect(toMetricEstimate(MetricAggregator.of(release.slice(0, 1)).aggregate("gap_p50")).interval).toBeNull();
  });

  it("uses Student's critical values", () => {
    expect([computeCriticalValue(2), computeCriticalValue(30), computeCriticalValue(10, 0.999)]).toEqual(
      [4.303, 2.042, 4.587].map((t) => expect.closeTo(t, 2)),
    );
  });
});

it("sorts turn times as the built-in sort does", async () => {
  const times = fc
    .constantFrom(1, 5000, 2 ** 31)
    .chain((max) => fc.uint32Array({ max, minLength: 380, maxLength: 500 }));
  await fc.assert(
    fc.property(times, (values) => void expect(sortTimes(values.slice())).toEqual(values.slice().sort())),
    { numRuns: 30 },
  );
});
