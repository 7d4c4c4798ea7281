import { eq } from "drizzle-orm";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deleteCalls } from "@/lib/features/calls/delete";
import { findMatchingCallIds } from "@/lib/features/calls/queries/call-list";
import { getCallLog, getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import { listCallFlags } from "@/lib/features/calls/queries/flags";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { callMetrics } from "@/lib/features/evaluation/schema";
import { reflagCall, storeMeasurements } from "@/lib/features/evaluation/store-report";
import { editCall } from "@/lib/features/ingestion/edit";
import { labelFlag } from "@/lib/features/review/label";
import { DAY_MS, HOUR_MS } from "@/lib/features/trends/period";
import { computeTrends } from "@/lib/features/trends/trends";
import { getConnection, getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { runInTransaction } from "@/lib/server/db/transaction";
import { computeQuantile } from "@/lib/stats/quantile";
import { createSeededRandom } from "@/lib/stats/random";
import { setupDataDirectory } from "../support/data-directory";
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";

setupDataDirectory();

/**
 * Time zones, each with a DST transition or calendar boundary. Santiago's is at midnight; Lord Howe's is 30 minutes.
 */
const ZONES = [
  ["America/New_York", "2026-11-01T06:00Z"],
  ["Europe/London", "2026-03-29T01:00Z"],
  ["America/Santiago", "2026-09-06T04:00Z"],
  ["America/Santiago", "2026-04-05T03:00Z"],
  ["Australia/Lord_Howe", "2026-10-03T15:30Z"],
  ["Asia/Kathmandu", "2026-12-31T18:15Z"],
  ["UTC", "2026-03-01T00:00Z"],
];

function createCallFixture(seed: number) {
  const random = createSeededRandom(seed);
  const call = createSyntheticCall(random, { exchanges: 1 + (seed % 4), gapMs: 2200, mono: seed % 7 === 0 });
  if (seed % 3 === 0) call.measurements = { ...call.measurements, quality: undefined };
  const [first] = call.log.events;
  const text = `${first.text} ${"again ".repeat(seed % 5)}`;
  if (seed % 2 === 0) call.log.events.push({ src: "reference", ch: "caller", t_ms: 500, end_ms: 3000, text });
  return seed % 5 === 1 ? { ...call, log: null } : call;
}

const sumValues = (values) => values.reduce((total, value) => total + value, 0);
const computeRatio = (numerator, denominator) => (denominator === 0 ? null : numerator / denominator);
const listGaps = (selectedCalls, keep = () => true) =>
  selectedCalls.flatMap(({ report }) => report.response_gaps.filter(keep).map((gap) => gap.end_ms - gap.start_ms));
const computeRatePer100 = (selectedCalls, count) => {
  const timed = selectedCalls.filter(({ report }) => report.separate_speakers);
  return computeRatio(100 * sumValues(timed.map(count)), timed.length);
};
const isSlowResponse = ({ kind }) => kind === "slow-response";

/** Reference implementations that compute each metric directly from full reports. */
const REFERENCE_METRICS = {
  gap_p50: (selectedCalls) => computeQuantile(listGaps(selectedCalls), 0.5),
  gap_p95: (selectedCalls) => computeQuantile(listGaps(selectedCalls), 0.95),
  gap_tool_p50: (selectedCalls) =>
    computeQuantile(
      listGaps(selectedCalls, (gap) => "tool_ms" in gap),
      0.5,
    ),
  gap_no_tool_p95: (selectedCalls) =>
    computeQuantile(
      listGaps(
        selectedCalls.filter(({ log }) => log),
        (gap) => !("tool_ms" in gap),
      ),
      0.95,
    ),
  stop_p50: (selectedCalls) =>
    computeQuantile(
      selectedCalls.flatMap(({ report }) => report.turns.flatMap((turn) => turn.stop_latency_ms ?? [])),
      0.5,
    ),
  wer: (selectedCalls) => {
    const rates = selectedCalls.flatMap(({ report }) => report.words.live_wer ?? []);
    return computeRatio(
      sumValues(rates.map((rate) => rate.errors)),
      sumValues(rates.map((rate) => rate.reference_words)),
    );
  },
  dnsmos_agent: (selectedCalls) => {
    const scores = selectedCalls.flatMap(({ report }) => report.quality.agent?.ovrl ?? []);
    return computeRatio(sumValues(scores), scores.length);
  },
  "flags.slow-response": (selectedCalls) =>
    computeRatePer100(selectedCalls, ({ report }) => report.flags.filter(isSlowResponse).length),
  "confirmed.slow-response": (selectedCalls) =>
    computeRatePer100(
      selectedCalls,
      ({ flags }) => flags.filter((flag) => isSlowResponse(flag) && flag.verdict === "confirmed").length,
    ),
  "flags.misheard-entity": () => null,
  backlog: (selectedCalls) =>
    selectedCalls.length
      ? sumValues(selectedCalls.map(({ flags }) => flags.filter((flag) => flag.raised && !flag.verdict).length))
      : null,
};

/** Returns a function that maps a timestamp to a key for its `step` in `timeZone`. */
function createPointKeyGetter(timeZone: string, step: string) {
  const clock = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "long" });
  return (at: number) => {
    const [day, time, offset] = clock.format(at).split(" ");
    const sinceMonday = (new Date(day).getUTCDay() + 6) % 7;
    const week = Date.parse(day) - sinceMonday * DAY_MS;
    return { hour: `${day} ${time.slice(0, 2)} ${offset}`, day, week, month: day.slice(0, 7) }[step];
  };
}

async function expectReferenceMetrics(query) {
  const trends = await computeTrends({ ...query, origin: ["real"], metrics: Object.keys(REFERENCE_METRICS) });
  const stored = findMatchingCallIds({ origin: ["real"], tag: query.tag, from: query.from, to: query.to }).map(
    (id) => ({
      at: requireCall(id).startedAt,
      tags: getCallTags(id),
      report: getCallReport(id),
      log: getCallLog(id),
      flags: listCallFlags(id),
    }),
  );
  const getPointKey = createPointKeyGetter(query.tz, query.step);
  const names = trends.period.edges.slice(0, -1).map(getPointKey);
  expect(new Set(names).size).toBe(names.length);
  expect(trends.calls).toBe(stored.length);
  const toApproximate = (value) => (value === null ? null : expect.closeTo(value, 4));

  for (const [metric, computeExpected] of Object.entries(REFERENCE_METRICS)) {
    expect(trends.changes.find((change) => change.metric === metric).after?.value ?? null, metric).toEqual(
      toApproximate(computeExpected(stored)),
    );
  }
  const named = stored.map((call) => ({ ...call, name: getPointKey(call.at) }));
  expect(trends.series.length).toBe(query.split ? new Set(stored.map(({ tags }) => tags.release)).size : 1);
  for (const { name: release, points } of trends.series) {
    const members = named.filter(({ tags }) => release === null || (tags.release ?? "") === release);
    for (const [metric, computeExpected] of Object.entries(REFERENCE_METRICS)) {
      const expected = names.map((name) =>
        toApproximate(computeExpected(members.filter((call) => call.name === name))),
      );
      expect(
        points[metric].map((estimate) => estimate?.value ?? null),
        metric,
      ).toEqual(expected);
    }
  }
}

// On quarter hours and a millisecond before them, so that calls fall on each side of every zone's edges.
const offset = fc
  .tuple(fc.integer({ min: -130, max: 130 }), fc.constantFrom(0, -1))
  .map(([quarters, ms]) => (quarters * HOUR_MS) / 4 + ms);
const tags = fc.record({ release: fc.constantFrom("v1", "v2", ""), agent: fc.constantFrom("a", "b") });
const newCall = fc.record({
  seed: fc.nat(1000),
  offset,
  tags,
  origin: fc.constantFrom("real", "real", "real", "sample", "test"),
});
const change = fc.record({
  does: fc.constantFrom("add", "evaluate", "retag", "move", "confirm", "reopen", "rethreshold", "delete", "roll back"),
  which: fc.nat(),
  call: newCall,
});

describe("stored aggregates", () => {
  it("equal the reference computation after any sequence of call mutations", async () => {
    getConnection().pragma("synchronous = off");
    const view = fc.record({
      step: fc.constantFrom("hour", "day", "day", "week", "month"),
      split: fc.constantFrom(null, "release"),
      tag: fc.subarray(["agent:a", "release:v1", "release:v2"]),
    });
    const rounds = fc.array(fc.tuple(fc.array(change, { minLength: 1, maxLength: 5 }), view), {
      minLength: 2,
      maxLength: 3,
    });

    const property = fc.asyncProperty(
      fc.constantFrom(...ZONES),
      fc.array(newCall, { minLength: 6, maxLength: 12 }),
      rounds,
      async ([tz, transitionTime], first, later) => {
        getDatabase().delete(calls).run();
        thresholdSetting.set({ all: {}, agents: [] }, null);
        const transitionMs = Date.parse(transitionTime);
        const add = ({ seed, offset, ...values }) =>
          storeSynthetic(createCallFixture(seed), { ...values, startedAt: transitionMs + offset });
        first.forEach(add);

        for (const [changes, query] of later) {
          for (const { does, which, call } of changes) {
            const ids = findMatchingCallIds({});
            const id = ids[which % ids.length] ?? add(call);
            const label = (verdict) => listCallFlags(id).map((flag) => labelFlag(flag.id, { verdict }, { rater: "A" }));
            const editThenThrow = () => {
              editCall(id, { tags: call.tags, startedAt: transitionMs });
              throw new Error("abandoned");
            };
            await {
              add: () => add(call),
              evaluate: () => storeMeasurements(id, createCallFixture(call.seed).measurements),
              retag: () => editCall(id, { tags: call.tags }),
              move: () => editCall(id, { startedAt: transitionMs + call.offset }),
              confirm: () => label("confirmed"),
              reopen: () => label(null),
              rethreshold: () => {
                thresholdSetting.set({ all: { slow_response_ms: 1500 + call.seed * 3 }, agents: [] }, null);
                ids.forEach(reflagCall);
              },
              delete: () => deleteCalls([id], "A"),
              "roll back": () => expect(() => runInTransaction(editThenThrow)).toThrow("abandoned"),
            }[does]();
          }
          await expectReferenceMetrics({
            ...query,
            tz,
            range: null,
            from: transitionMs - 30 * HOUR_MS,
            to: transitionMs + 30 * HOUR_MS,
          });
        }
      },
    );
    await fc.assert(property, { numRuns: 40 });
  });

  it("are recomputed from the reports when their rows are missing", async () => {
    const id = storeSynthetic(createCallFixture(2), { startedAt: 5 * HOUR_MS });
    getDatabase().delete(callMetrics).where(eq(callMetrics.callId, id)).run();
    await expectReferenceMetrics({ step: "day", tz: "UTC", tag: [], split: null, range: null, from: 0, to: DAY_MS });
  });
});
