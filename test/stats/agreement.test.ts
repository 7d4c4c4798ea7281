import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  computeCohenKappa,
  computeFleissKappa,
  computeKrippendorffAlpha,
  computeRawAgreement,
} from "@/lib/stats/agreement";
import { createSeededRandom } from "@/lib/stats/random";
import reference from "../fixtures/agreement/reference.json";

/** One string for each rater and one character for each item. A dot is a missing label. */
const parseRatings = (...raters) =>
  [...raters[0]].map((_, item) => ({
    labels: raters
      .map((row) => row[item])
      .filter((l) => l !== ".")
      .map(Number),
  }));
const createItemsFromCounts = (rows) =>
  rows.map((row) => ({ labels: row.flatMap((count, category) => Array(count).fill(category)) }));
const createItemsFromCrossTable = (rows) =>
  rows.flatMap((row, first) => row.flatMap((count, second) => Array(count).fill({ labels: [first, second] })));

describe("published worked examples", () => {
  test("Krippendorff, Computing Krippendorff's Alpha-Reliability (2011)", () => {
    expect(computeKrippendorffAlpha(parseRatings("0100000010", "1110010000")).value).toBeCloseTo(0.095, 3);
    expect(computeKrippendorffAlpha(parseRatings("112243335441", "212223335444")).value).toBeCloseTo(0.692, 3);
    const withGaps = parseRatings("123321412...", "1233224125.3", ".3332342251.", "12332441251.");
    expect(computeKrippendorffAlpha(withGaps)).toMatchObject({ value: expect.closeTo(0.743, 3), count: 11 });
    expect(computeKrippendorffAlpha(withGaps, "ordinal").value).toBeCloseTo(0.815, 3);
    expect(computeKrippendorffAlpha(withGaps, "interval").value).toBeCloseTo(0.849, 3);
  });

  test("Wikipedia's fourteen raters of ten subjects, for Fleiss' kappa", () => {
    const rows = ["0 0 0 0 14", "0 2 6 4 2", "0 0 3 5 6", "0 3 9 2 0", "2 2 8 1 1"].concat([
      "7 7 0 0 0",
      "3 2 6 3 0",
      "2 5 3 2 2",
      "6 5 2 1 0",
      "0 2 2 3 7",
    ]);
    const items = createItemsFromCounts(rows.map((row) => row.split(" ").map(Number)));
    expect(computeRawAgreement(items).value).toBeCloseTo(0.378, 3);
    expect(computeFleissKappa(items).value).toBeCloseTo(0.21, 3);
  });

  test.each([
    [[20, 5], [10, 15], 0.7, 0.4],
    [[45, 15], [25, 15], 0.6, 0.1304],
    [[25, 35], [5, 35], 0.6, 0.2593],
  ])("Wikipedia's table %j %j, for Cohen's kappa", (top, bottom, raw, kappa) => {
    expect(computeRawAgreement(createItemsFromCrossTable([top, bottom])).value).toBeCloseTo(raw, 9);
    expect(computeCohenKappa(createItemsFromCrossTable([top, bottom])).value).toBeCloseTo(kappa, 4);
  });
});

test("random tables match statsmodels, krippendorff and scikit-learn", () => {
  expect(reference.tables).toHaveLength(60);
  for (const expected of reference.tables) {
    const items = parseRatings(...expected.raters);
    for (const scale of ["nominal", "ordinal", "interval"] as const) {
      expect(computeKrippendorffAlpha(items, scale).value).toBeCloseTo(expected[scale], 10);
    }
    if (expected.fleiss === undefined) continue;
    const pairs = parseRatings(...expected.raters.slice(0, 2));
    expect(computeFleissKappa(items).value).toBeCloseTo(expected.fleiss, 10);
    expect(computeCohenKappa(pairs).value).toBeCloseTo(expected.cohen, 10);
    const weighted = pairs.map((pair, index) => ({ ...pair, weight: 1 + (index % 4) }));
    expect(computeCohenKappa(weighted).value).toBeCloseTo(expected.weighted_cohen, 10);
  }
});

describe("an undefined statistic returns a reason", () => {
  test.each([computeRawAgreement, computeCohenKappa, computeFleissKappa, computeKrippendorffAlpha])(
    "%o with no items",
    (statistic) => {
      expect(statistic([])).toEqual({ value: null, count: 0, reason: "No item has two labels." });
    },
  );

  test.each([computeRawAgreement, computeFleissKappa, computeKrippendorffAlpha])("%o with one rater", (statistic) => {
    expect(statistic(parseRatings("1212"))).toMatchObject({ value: null, reason: "No item has two labels." });
  });

  test.each([computeCohenKappa, computeFleissKappa, computeKrippendorffAlpha])("%o with one category", (statistic) => {
    expect(statistic(parseRatings("111", "111"))).toMatchObject({ value: null, reason: expect.stringMatching(/same/) });
  });

  test("Fleiss' kappa with unequal numbers of labels", () => {
    expect(computeFleissKappa(parseRatings("121", "122", "1.."))).toMatchObject({
      reason: expect.stringMatching(/from 2 to 3/),
    });
  });

  test("an ordinal scale with string labels", () => {
    const reason = expect.stringMatching(/"good" is not/);
    expect(computeKrippendorffAlpha([{ labels: [1, "good"] }], "ordinal")).toMatchObject({ value: null, reason });
  });
});

describe("intervals", () => {
  test("perfect agreement has a lower bound that rises with the item count", () => {
    const few = computeKrippendorffAlpha(parseRatings("121212", "121212"));
    const many = computeKrippendorffAlpha(parseRatings("12".repeat(150), "12".repeat(150)));
    expect(few).toMatchObject({ value: 1, interval: { low: expect.closeTo(0.22, 2), high: 1 } });
    expect(many).toMatchObject({ value: 1, interval: { low: expect.closeTo(0.97, 2), high: 1 } });
  });

  test("cover the true alpha in about 95% of samples", () => {
    // Raters who give the true label with probability q, and otherwise guess, have an alpha of q squared.
    const random = createSeededRandom("coverage");
    const guessLabel = () => Number(random() < 0.3);
    const item = (truth) => ({ labels: [0, 1, 2].map(() => (random() < 0.8 ? truth : guessLabel())) });
    const covered = Array.from({ length: 200 }, () => {
      const { interval } = computeKrippendorffAlpha(Array.from({ length: 62 }, () => item(guessLabel())));
      return interval.low <= 0.64 && interval.high >= 0.64;
    }).filter(Boolean);
    expect(covered.length / 200).toBeGreaterThan(0.9);
    expect(covered.length / 200).toBeLessThan(0.99);
  });
});

describe("properties", () => {
  const labels = fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 4 });
  const items = fc.array(fc.record({ labels, weight: fc.integer({ min: 1, max: 5 }) }), { maxLength: 12 });
  const runs = { numRuns: 25 };

  test("the value and interval are independent of the order of items and raters", async () => {
    const reverseItems = (input) => input.map((item) => ({ ...item, labels: item.labels.toReversed() })).reverse();
    await fc.assert(
      fc.property(
        items,
        (input) => void expect(computeKrippendorffAlpha(reverseItems(input))).toEqual(computeKrippendorffAlpha(input)),
      ),
      runs,
    );
  });

  test("the value is invariant to scaling all weights", async () => {
    const checkProperty = (input) => {
      const scaled = input.map((item) => ({ ...item, weight: item.weight * 37 }));
      expect(computeKrippendorffAlpha(scaled, "ordinal").value ?? 9).toBeCloseTo(
        computeKrippendorffAlpha(input, "ordinal").value ?? 9,
        9,
      );
    };
    await fc.assert(fc.property(items, checkProperty), runs);
  });

  test("in Fleiss' kappa, a weight of n is n copies of the item", async () => {
    const checkProperty = (input) => {
      const full = input.map((item) => ({ ...item, labels: [...item.labels, 1, 2, 1].slice(0, 3) }));
      const copied = full.flatMap((item) => Array(item.weight).fill({ labels: item.labels }));
      expect(computeFleissKappa(full).value ?? 9).toBeCloseTo(computeFleissKappa(copied).value ?? 9, 9);
    };
    await fc.assert(fc.property(items, checkProperty), runs);
  });
});
