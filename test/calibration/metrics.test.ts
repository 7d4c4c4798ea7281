import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convertAnswerToLabel, convertLabelToAnswer } from "@/lib/features/calibration/answers";
import { computeCalibrationStatus } from "@/lib/features/calibration/calibration-status";
import { resolveConsensus } from "@/lib/features/calibration/consensus";
import { computeDetectionMetrics } from "@/lib/features/calibration/machine-metrics";
import { computeStratumSizes, drawItems, previewDraw } from "@/lib/features/calibration/plan";
import { computeSessionResults } from "@/lib/features/calibration/results";
import { createSeededRandom } from "@/lib/stats/random";

/** Builds `count` items with the machine's answer `machine` and one rater per entry of `labels`. */
const buildItems = (count, machine, labels, overrides = {}) =>
  Array.from({ length: count }, () => ({
    stratum: "all",
    condition: "all",
    probability: 1,
    machine: typeof machine === "object" ? machine : { label: machine },
    answers: new Map(labels.map((label, index) => [`rater ${index}`, label])),
    ...overrides,
  }));
const computeResults = (task, ...groups) => computeSessionResults(task, resolveConsensus(task, groups.flat()));
const computeStatus = (task, ...groups) => computeCalibrationStatus(task, resolveConsensus(task, groups.flat()));

describe("a flag kind", () => {
  const unflagged = { stratum: "unflagged", probability: 0.02 };

  test("weights each unflagged clip by its inverse sampling probability in recall", () => {
    const { detection, machine } = computeResults(
      "yes-no",
      buildItems(40, "yes", ["yes"]),
      buildItems(10, "yes", ["no"]),
      buildItems(1, "no", ["yes"], unflagged),
      buildItems(49, "no", ["no"], unflagged),
    );
    expect(detection.precision).toMatchObject({ value: 0.8, count: 50 });
    expect(detection.recall.value).toBeCloseTo(40 / 90, 9);
    expect(machine.agreement.value).toBeCloseTo((40 + 49 * 50) / 2550, 9);
    expect(machine.confusion).toEqual({
      labels: ["yes", "no"],
      counts: [
        [40, 10],
        [1, 49],
      ],
    });
  });

  test("gives recall a wide interval when a small sample has no misses", () => {
    const { recall } = computeResults(
      "yes-no",
      buildItems(50, "yes", ["yes"]),
      buildItems(50, "no", ["no"], unflagged),
    ).detection;
    expect(recall).toMatchObject({ value: 1, interval: { low: expect.closeTo(0.22, 2), high: 1 } });
  });

  test("returns undefined recall and lists the stratum when no unflagged clip is labeled", () => {
    const { detection, counts } = computeResults(
      "yes-no",
      buildItems(9, "yes", ["yes"]),
      buildItems(9, "no", [], unflagged),
    );
    expect(detection.recall).toMatchObject({ value: null, reason: "No unflagged clip has a settled label." });
    expect(counts.unlabeled_strata).toEqual(["unflagged"]);
  });

  test("returns null precision and zero recall for a detector that raises no flags", () => {
    const { detection } = computeResults("yes-no", buildItems(2, "no", ["yes"]), buildItems(8, "no", ["no"]));
    expect([detection.precision.value, detection.recall.value]).toEqual([null, 0]);
  });

  test("redistributes the weight of unlabeled clips within their stratum", () => {
    const labeled = [
      buildItems(10, "yes", ["yes"]),
      buildItems(1, "no", ["yes"], unflagged),
      buildItems(9, "no", ["no"], unflagged),
    ];
    const { recall } = computeResults("yes-no", ...labeled, buildItems(10, "no", [null], unflagged)).detection;
    expect(recall.value).toBeCloseTo(10 / (10 + 0.1 * 1000), 9);
  });

  test("applies an adjudication to machine agreement but not to inter-rater agreement", () => {
    const agreed = [buildItems(5, "yes", ["yes", "yes"]), buildItems(5, "no", ["no", "no"])];
    const before = computeResults("yes-no", ...agreed, buildItems(2, "yes", ["yes", "no"]));
    const after = computeResults("yes-no", ...agreed, buildItems(2, "yes", ["yes", "no"], { ruling: "no" }));
    expect([before.machine.unresolved, before.counts.to_adjudicate, before.machine.agreement.count]).toEqual([
      2, 2, 10,
    ]);
    expect([after.machine.unresolved, after.counts.to_adjudicate, after.machine.agreement.value]).toEqual([
      0,
      0,
      10 / 12,
    ]);
    expect(after.people).toEqual(before.people);
  });

  test("intervals cover the true precision and recall in at least 92 of 100 draws", () => {
    const random = createSeededRandom("population");
    const population = Array.from({ length: 2500 }, (_, index) => {
      const noisy = random() < 0.15;
      const fails = random() < (noisy ? 0.3 : 0.04);
      const flagged = random() < (fails ? 0.7 : 0.02);
      return { key: String(index), condition: noisy ? "noisy" : "quiet", callProbability: 1, fails, flagged };
    });
    const computeFraction = (of, having) =>
      population.filter((item) => item[of] && item[having]).length / population.filter((item) => item[of]).length;
    const truth = { precision: computeFraction("flagged", "fails"), recall: computeFraction("fails", "flagged") };
    const estimates = Array.from({ length: 100 }, (_, seed) => {
      const drawn = drawItems(population, { size: 246, seed: String(seed), raters: ["a"], labels_per_item: 1 });
      const toLabel = (yes) => (yes ? "yes" : "no");
      const answered = drawn.flatMap(({ stratum, probability, flagged, fails }) =>
        buildItems(1, toLabel(flagged), [toLabel(fails)], { stratum, probability }),
      );
      return computeDetectionMetrics(resolveConsensus("yes-no", answered));
    });
    for (const name of ["precision", "recall"]) {
      const covered = estimates.filter(
        ({ [name]: { interval } }) => interval.low <= truth[name] && truth[name] <= interval.high,
      );
      expect(covered.length).toBeGreaterThanOrEqual(92);
      expect(
        Math.abs(estimates.reduce((sum, estimate) => sum + estimate[name].value, 0) / 100 - truth[name]),
      ).toBeLessThan(0.04);
    }
  });
});

describe("a pairwise judge", () => {
  const worse = { label: "worse", orders: ["reference", "reference"] };
  const tie = { label: "tie", orders: ["neither", "neither"] };
  const alwaysFirst = { label: "order_bias", orders: ["clip", "reference"] };

  test("reports preference on ties and order bias separately", () => {
    const { pair, machine } = computeResults(
      "pair",
      buildItems(4, worse, ["worse"]),
      buildItems(2, worse, ["tie"]),
      buildItems(5, tie, ["tie"]),
      buildItems(1, alwaysFirst, ["tie"]),
    );
    expect(pair).toMatchObject({
      prefers_on_ties: { value: 0.25, count: 8 },
      order_bias: { value: 1 / 12, count: 12 },
      prefers_first: { value: 4 / 7, count: 7 },
    });
    expect(machine.agreement.value).toBe(0.75);
  });

  test.each([
    [
      "agrees",
      "calibrated",
      [buildItems(40, worse, ["worse"]), buildItems(40, tie, ["tie"]), buildItems(10, tie, ["worse"])],
    ],
    ["always picks the first clip", "unreliable", [buildItems(90, alwaysFirst, ["tie"])]],
    ["always says tie", "unreliable", [buildItems(85, tie, ["tie"]), buildItems(5, tie, ["worse"])]],
    ["was tested only on ties", "inconclusive", [buildItems(90, tie, ["tie"])]],
    ["agrees on too few items", "inconclusive", [buildItems(30, worse, ["worse"]), buildItems(31, tie, ["tie"])]],
    [
      "is barely above the agreement threshold",
      "inconclusive",
      [buildItems(25, worse, ["worse"]), buildItems(25, tie, ["tie"]), buildItems(15, tie, ["worse"])],
    ],
    [
      "has unadjudicated ties",
      "inconclusive",
      [buildItems(40, worse, ["worse"]), buildItems(40, tie, ["tie"]), buildItems(1, tie, ["tie", "worse"])],
    ],
  ])("one that %s is %s", (_what, state, groups) => {
    expect(computeStatus("pair", ...groups).state).toBe(state);
  });

  test("converts between answers and labels in both presentation orders", async () => {
    expect([
      convertAnswerToLabel("pair", "a", false),
      convertAnswerToLabel("pair", "a", true),
      convertAnswerToLabel("pair", "tie", true),
    ]).toEqual(["better", "worse", "tie"]);
    const roundTrip = (answer, swapped) =>
      convertLabelToAnswer("pair", convertAnswerToLabel("pair", answer, swapped), swapped) === answer;
    await fc.assert(fc.property(fc.constantFrom("a", "b", "tie"), fc.boolean(), roundTrip));
    expect(() => convertAnswerToLabel("pair", "worse", false)).toThrow("not an answer here");
  });
});

test("compares scores with the raters' mean, and disputes only differences of 2 or more", () => {
  const { score, counts, people } = computeResults(
    "score",
    buildItems(3, 4.2, [4, 4]),
    buildItems(2, 3.5, [2, 3]),
    buildItems(1, 5, [1, 5], { ruling: 2 }),
  );
  expect(counts.disputed).toBe(1);
  expect(score.within_one.value).toBeCloseTo(5 / 6, 9);
  expect(score.bias.value).toBeCloseTo((3 * 0.2 + 2 * 1 + 3) / 6, 9);
  expect(people.ordinal_alpha.count).toBe(6);
});

describe("transcription", () => {
  const reference = "I take fifteen milligrams daily";
  const buildMachineAnswer = (label, independent = reference) => ({ label, independent });

  test("pools WER and recognizer disagreement by condition, and weights the overall WER", () => {
    const { transcription } = computeResults(
      "type",
      buildItems(6, buildMachineAnswer("i take 15 milligrams daily."), [reference], {
        condition: "quiet",
        stratum: "quiet",
        probability: 0.25,
      }),
      buildItems(6, buildMachineAnswer("I take fifty milligrams", "I take fifteen milligrams"), [reference], {
        condition: "noisy",
        stratum: "noisy",
      }),
    );
    const rates = ({ condition, live_wer, independent_wer, disagreement }) => [
      condition,
      live_wer.value,
      independent_wer.value,
      disagreement.value,
    ];
    expect(transcription.by_condition.map(rates)).toEqual([
      ["noisy", 0.4, 0.2, 0.25],
      ["quiet", 0, 0, 0],
    ]);
    expect(transcription.overall).toMatchObject({ words: 60, live_wer: { value: 0.08, count: 12 } });
  });

  test("ignores formatting differences, includes disputed turns and counts insertions as errors", () => {
    const { transcription, counts } = computeResults(
      "type",
      buildItems(1, buildMachineAnswer(reference), [reference, "i take 15 milligrams, daily"]),
      buildItems(1, buildMachineAnswer(reference), ["I take fifty milligrams daily", reference, reference]),
      buildItems(1, { label: "thank you" }, ["[no speech]"]),
    );
    expect(counts.disputed).toBe(1);
    expect(transcription.overall).toMatchObject({ live_wer: { value: 0.2, count: 3 }, independent_wer: { count: 2 } });
    expect(transcription.identical).toMatchObject({ value: 0.5, count: 2 });
  });
});

describe("planning", () => {
  const population = Array.from({ length: 600 }, (_, index) => ({
    key: String(index),
    condition: `release ${index % 3 === 0 ? index % 30 : 1}`,
    flagged: index % 7 === 0,
    callProbability: 0.5,
  }));

  test("draws the previewed allocation and merges rare conditions", () => {
    const drawn = drawItems(population, { size: 62, seed: "s", raters: ["a"], labels_per_item: 1 });
    const { rows } = previewDraw(computeStratumSizes(population), 62);
    expect(rows.map(({ name }) => drawn.filter(({ stratum }) => stratum === name).length)).toEqual(
      rows.map(({ count }) => count),
    );
    expect(new Set(drawn.map(({ condition }) => condition)).size).toBe(6);
    expect(drawn.reduce((sum, item) => sum + 1 / item.probability, 0)).toBeCloseTo(1200, 6);
    expect(new Set(drawn.slice(0, 10).map(({ flagged }) => flagged)).size).toBe(2);
  });

  test("raters get equal loads, and every pair of them shares items", () => {
    const drawn = drawItems(population, { size: 62, seed: "s", raters: ["a", "b", "c", "d"], labels_per_item: 2 });
    expect([..."abcd"].map((rater) => drawn.filter(({ raters }) => raters.includes(rater)).length)).toEqual([
      31, 31, 31, 31,
    ]);
    expect([...new Set(drawn.map(({ raters }) => raters.toSorted().join("")))].sort()).toEqual([
      "ab",
      "ac",
      "ad",
      "bc",
      "bd",
      "cd",
    ]);
  });
});
