import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { buildReport } from "@/lib/eval/build-report";
import { callLogSchema } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import type { Measurements } from "@/lib/eval/measurements";
import type { Report } from "@/lib/eval/report";
import { DEFAULT_SETTINGS as settings } from "@/lib/eval/settings";
import { LOG_WRITERS, loadCallFixture, SECRET } from "./platform-logs";
import { importLog } from "./read";

const formats = Object.entries(LOG_WRITERS);
const loadNativeLog = (name: string) => importLog(readFileSync(`samples/${name}.json`)).log;

describe.each(formats)("a call written as %s", (_, { format, write, supportedFields }) => {
  const fixture = loadCallFixture("refill-dose");
  const imported = importLog(write(fixture));
  const { log } = imported;

  test("is recognized, and keeps its text and no secrets", () => {
    expect(imported.format).toBe(format);
    expect(log.events.flatMap((event) => event.text ?? event.generated ?? [])).toEqual(
      fixture.speech.map(({ text }) => text),
    );
    expect(JSON.stringify(imported)).not.toContain(SECRET);
  });

  test("imports exactly the fields that the format supports", () => {
    const getExpectedValue = (field, value) => (supportedFields.includes(field) ? value : undefined);
    expect(log.call_id).toBe(getExpectedValue("id", fixture.id));
    expect(log.t0_utc).toBe(getExpectedValue("time", new Date(fixture.t0).toISOString()));
    expect([log.tags.agent, log.tags.release]).toEqual([
      getExpectedValue("agent", "refills"),
      getExpectedValue("release", "v1.5"),
    ]);
    const getToolEvents = ({ events }) =>
      events.filter(({ src }) => src === "tool").map(({ t_ms: _, ...tool }) => tool);
    expect(getToolEvents(log)).toEqual(getExpectedValue("tools", getToolEvents(loadNativeLog("refill-dose"))) ?? []);
  });

  test("is a valid native log that reads back unchanged", () => {
    expect(callLogSchema.parse(log)).toEqual(log);
    expect(importLog(log).log).toEqual(log);
  });
});

function createEvaluator(name: string) {
  const decoded = decodeRecording({ path: `samples/${name}.ogg` });
  let previous: Measurements | undefined;
  return async (log) => {
    const layers = ["signal", "words"] as const;
    previous = await measureCall({
      callId: name,
      recording: await decoded,
      log,
      alignment: {},
      settings,
      layers,
      previous,
    });
    return buildReport({ callId: name, measurements: previous, log, settings });
  };
}

const getFlagSpans = ({ flags }) => flags.map(({ kind, ch, start_ms, end_ms }) => ({ kind, ch, start_ms, end_ms }));

describe("the misheard dose", () => {
  const evaluate = createEvaluator("refill-dose");
  let native: Report;
  beforeAll(async () => {
    native = await evaluate(loadNativeLog("refill-dose"));
    expect(native.flags).toMatchObject([{ kind: "misheard-entity", severity: "critical" }]);
  });

  test.each(formats)("gives the same flag from %s", async (_, { write, supportedFields }) => {
    const report = await evaluate(importLog(write(loadCallFixture("refill-dose"))).log);
    expect(getFlagSpans(report)).toEqual(getFlagSpans(native));
    expect(report.health).toEqual(native.health);
    // Only a log with tool calls can show that the wrong dose was acted on, and one without says so.
    expect(report.flags[0].severity === "critical").toBe(supportedFields.includes("tools"));
    expect(report.not_measured.some(({ checks }) => checks?.includes("tool-calls"))).toBe(
      !supportedFields.includes("tools"),
    );
  });
});

describe("the interrupted warning", () => {
  const evaluate = createEvaluator("new-medicine");
  let native: Report;
  beforeAll(async () => {
    native = await evaluate(loadNativeLog("new-medicine"));
    expect(native.flags).toMatchObject([{ kind: "unplayed-text" }]);
  });

  test.each(formats)(
    "is flagged from %s unless the format marks the interruption",
    async (_, { write, supportedFields }) => {
      const { log } = importLog(write(loadCallFixture("new-medicine")));
      const report = await evaluate({ ...log, agent_text_origin: "generated" });
      expect(getFlagSpans(report)).toEqual(supportedFields.includes("cut") ? [] : getFlagSpans(native));
    },
  );

  test("is one finding and no flag from a plain transcript whose agent text is undeclared", async () => {
    const report = await evaluate(importLog(LOG_WRITERS.txt.write(loadCallFixture("new-medicine"))).log);
    expect(report).toMatchObject({ flags: [], health: [{ kind: "transcript-differs" }] });
  });
});
