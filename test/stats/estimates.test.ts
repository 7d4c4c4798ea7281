import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bootstrapEstimate, estimateWeightedRatio, resampleGroupCounts } from "@/lib/stats/bootstrap";
import {
  computeDetectionSampleSize,
  computeMarginOfError,
  computeRatioInterval,
  computeSampleSize,
  computeWilsonInterval,
  estimateProportion,
  estimateWeightedProportion,
} from "@/lib/stats/proportion";
import { computeQuantile } from "@/lib/stats/quantile";
import { createSeededRandom } from "@/lib/stats/random";
import { drawStratifiedSample } from "@/lib/stats/sampling";
import reference from "../fixtures/agreement/reference.json";

const expectInterval = (low, high, digits) => ({
  low: expect.closeTo(low, digits),
  high: expect.closeTo(high, digits),
});

describe("proportions", () => {
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ])("Wilson's interval for %i of %i is Newcombe's (1998)", (successes, trials, low, high) => {
    expect(estimateProportion(successes, trials, "")).toEqual({
      value: successes / trials,
      count: trials,
      interval: expectInterval(low, high, 4),
    });
  });

  test("Wilson's interval matches statsmodels", () => {
    for (const [successes, trials, low, high] of reference.wilson) {
      expect(computeWilsonInterval(successes / trials, trials)).toEqual(expectInterval(low, high, 12));
    }
  });

  test("returns a null value and a reason for 0 trials", () => {
    expect(estimateProportion(0, 0, "No verdicts.")).toEqual({ value: null, count: 0, reason: "No verdicts." });
    expect(estimateWeightedProportion([], Boolean, "No labels.")).toEqual({
      value: null,
      count: 0,
      reason: "No labels.",
    });
  });

  test("unequal weights change the proportion and widen its interval", () => {
    const items = [...Array(50).fill({ weight: 1, hit: true }), ...Array(50).fill({ weight: 9, hit: false })];
    const estimate = estimateWeightedProportion(items, (item) => item.hit, "");
    expect(estimate).toEqual({ value: 0.1, count: 100, interval: computeWilsonInterval(0.1, 500 ** 2 / 4100) });
  });

  test("a ratio's interval has 95% coverage even when the numerator is usually 0", () => {
    const random = createSeededRandom("ratio");
    const observe = (rate, trials) => {
      const value = Array.from({ length: trials }, random).filter((draw) => draw < rate).length / trials;
      return { value, ...computeWilsonInterval(value, trials) };
    };
    for (const [numerator, denominator] of [
      [0.005, 0.9],
      [0.2, 0.6],
    ]) {
      const intervals = Array.from({ length: 1000 }, () =>
        computeRatioInterval(observe(numerator, 60), observe(denominator, 40)),
      );
      const covered = intervals.filter(
        ({ low, high }) => low <= numerator / denominator && numerator / denominator <= high,
      );
      expect(covered.length).toBeGreaterThan(930);
      expect(covered.length).toBeLessThan(985);
    }
  });
});

describe("bootstrap", () => {
  const items = Array.from({ length: 400 }, (_, index) => ({ amount: index % 2 }));
  const estimateMean = (sample) =>
    estimateWeightedRatio(
      sample,
      (item) => item.amount,
      () => 1,
      "None.",
    );

  test("a mean's interval is deterministic and close to the normal approximation", () => {
    expect(estimateMean(items)).toEqual({ value: 0.5, count: 400, interval: expectInterval(0.451, 0.549, 2) });
    expect(estimateMean(items)).toEqual(estimateMean(items));
  });

  test("a higher confidence level widens the interval", () => {
    const values = Array.from({ length: 101 }, (_, index) => index);
    const [usual, strict] = [0.95, 0.995].map(
      (confidence) => bootstrapEstimate(values, (s) => computeQuantile(s, 0.5), "", { confidence }).interval,
    );
    expect(strict.low).toBeLessThan(usual.low);
    expect(strict.high).toBeGreaterThan(usual.high);
  });

  test("returns no interval for 4 or identical items, and a reason for 0 items", () => {
    expect(estimateMean(items.slice(0, 4))).toEqual({ value: 0.5, count: 4, interval: null });
    expect(estimateMean(Array(20).fill({ amount: 1 }))).toEqual({ value: 1, count: 20, interval: null });
    expect(estimateMean([])).toEqual({ value: null, count: 0, reason: "None." });
  });

  test("resampling group counts preserves their sum", async () => {
    const sum = (counts) => counts.reduce((a, b) => a + b, 0);
    const copies = fc.array(fc.integer({ min: 1, max: 100_000 }), { minLength: 1 });
    await fc.assert(
      fc.property(
        copies,
        fc.nat(),
        (input, seed) => sum(resampleGroupCounts(input, createSeededRandom(seed))) === sum(input),
      ),
    );
  });
});

test("computes sample sizes for a margin of error and for detecting a rare failure", () => {
  expect([computeSampleSize(0.8, 0.05), computeSampleSize(0.8, 0.1)]).toEqual([246, 62]);
  expect(computeMarginOfError(0.8, 246)).toBeCloseTo(0.05, 4);
  // 298 calls give a probability of 94.996%.
  expect([computeDetectionSampleSize(0.01), computeDetectionSampleSize(0.005), computeDetectionSampleSize(1)]).toEqual([
    299, 598, 1,
  ]);
});

describe("stratified sampling", () => {
  const createPopulation = (sizes) =>
    sizes.flatMap((size, stratum) =>
      Array.from({ length: size }, (_, index) => ({ key: `${stratum}:${index}`, stratum: `s${stratum}`, at: index })),
    );

  test("samples all of a small stratum, and divides the remainder evenly", () => {
    const drawn = drawStratifiedSample(createPopulation([4, 100, 1000]), 60, "seed");
    const filterStratum = (stratum) => drawn.filter((item) => item.stratum === stratum);
    expect(["s0", "s1", "s2"].map((name) => [filterStratum(name).length, filterStratum(name)[0].probability])).toEqual([
      [4, 1],
      [28, 0.28],
      [28, 0.028],
    ]);
  });

  test("the sample is independent of input order, and its weights sum to the population size", async () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { maxLength: 6 });
    const checkProperty = (input, size, seed) => {
      const population = createPopulation(input);
      const drawn = drawStratifiedSample(population, size, seed);
      expect(drawStratifiedSample(population.toReversed(), size, seed)).toEqual(drawn);
      expect(new Set(drawn.map((item) => item.key)).size).toBe(
        Math.min(population.length, Math.max(size, input.length)),
      );
      expect(drawn.reduce((sum, item) => sum + 1 / item.probability, 0)).toBeCloseTo(population.length, 9);
    };
    await fc.assert(fc.property(sizes, fc.integer({ min: 1, max: 120 }), fc.string(), checkProperty));
  });

  test("each item's sampling frequency matches its probability, and weighted estimates are unbiased", () => {
    const population = createPopulation([20, 200]);
    const fails = (item) => (item.stratum === "s0" ? item.at < 16 : item.at < 6);
    const samples = Array.from({ length: 1000 }, (_, seed) => drawStratifiedSample(population, 20, String(seed)));
    for (const { key, stratum } of population) {
      const probability = stratum === "s0" ? 0.5 : 0.05;
      const frequency = samples.filter((sample) => sample.some((item) => item.key === key)).length / 1000;
      expect(Math.abs(frequency - probability)).toBeLessThan(4 * Math.sqrt((probability * (1 - probability)) / 1000));
    }
    const estimates = samples.map(
      (sample) =>
        estimateWeightedProportion(
          sample.map((item) => ({ ...item, weight: 1 / item.probability })),
          fails,
          "",
        ).value,
    );
    expect(estimates.reduce((a, b) => a + b) / 1000).toBeCloseTo(0.1, 2);
  });
});
