import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson } from "@/lib/importers/json";
import { mergeLogs } from "@/lib/importers/merge-logs";
import { parseInstant } from "@/lib/importers/times";
import { LOG_WRITERS, loadCallFixture } from "./platform-logs";
import { importEvents, importLog } from "./read";

const callerEvent = { t_ms: 900, src: "stt_live", ch: "caller", text: "hello" };

describe("a native log", () => {
  test("coerces value types and drops unknown fields and events", () => {
    const { log } = importLog({
      callId: 17,
      t0_utc: "2026-10-02 14:03:11.25",
      language: null,
      tags: { release: 12, canary: true, gone: null },
      prompt: "not ours",
      events: [
        { t_ms: "1900.4", src: "Agent_Text", text: " Got  it. ", played: null },
        null,
        { t_ms: 5, src: "vad", ch: "caller" },
        { ...callerEvent, ch: "USER", end_ms: null, id: "e1", diff: [] },
        { t_ms: 1000, src: "tool", name: "find", args: { camelCase: null }, error: false, latency_ms: "20" },
        { t_ms: 2000, src: "stt_live", text: "" },
      ],
    });
    expect(log).toEqual({
      call_id: "17",
      t0_utc: "2026-10-02T14:03:11.250Z",
      tags: { release: "12", canary: "true" },
      events: [
        callerEvent,
        { t_ms: 1000, src: "tool", name: "find", args: { camelCase: null }, latency_ms: 20 },
        { t_ms: 1900, src: "agent_text", ch: "agent", generated: "Got it." },
      ],
    });
  });

  test("may be a bare list, JSON Lines or UTF-16", () => {
    expect(importEvents([callerEvent])).toEqual([callerEvent]);
    expect(importEvents(`${JSON.stringify(callerEvent)}\r\n\r\n${JSON.stringify(callerEvent)}\r\n`)).toEqual([
      callerEvent,
      callerEvent,
    ]);
    expect(importEvents(Buffer.from(`\ufeff${JSON.stringify({ events: [callerEvent] })}`, "utf16le"))).toEqual([
      callerEvent,
    ]);
  });

  test("converts epoch timestamps to offsets if t0_utc is set", () => {
    const events = [{ ...callerEvent, t_ms: 1_800_000_000_900 }];
    expect(importEvents({ t0_utc: 1_800_000_000, events })).toEqual([callerEvent]);
    expect(() => importLog({ events })).toThrow("Times must count from the start of the recording");
  });

  test.each([
    ["", "x.log: The file is empty."],
    ['{"events": [', "It is not valid JSON"],
    ['{"src":"tool"}\n{"src":}', "Record 2 is not valid JSON"],
    [{ events: [callerEvent, { ...callerEvent, t_ms: "soon" }] }, "events[1].t_ms: expected a number"],
    [{ events: [{ ...callerEvent, ch: "left" }] }, 'events[0].ch: expected "caller" or "agent", not "left"'],
    [{ events: "none" }, "events: expected array"],
    [{ events: [], t0_utc: "01/02/2027 10:00" }, "could have its day or its month first"],
    [{ name: "a package" }, "none of the formats that can be read"],
    ["RIFF\0\0\0\0WAVE", "The file is not text"],
    ['// saved by hand\n{"events": []}', "JSON with a comment"],
    [[{ role: "narrator", content: "Hi" }], '"narrator" could be the caller or the agent'],
    ["just some words", "No line says who is speaking"],
  ])("%j is refused with the cause", (content, cause) => {
    expect(() => importLog(content)).toThrow(cause);
  });
});

test.each([
  "2027-01-15T08:00:00Z",
  "2027-01-15 09:00:00+01:00",
  "2027-01-15T08:00:00.000000+0000",
  "2027-01-15 08:00",
  "Fri, 15 Jan 2027 08:00:00 +0000",
  "January 15, 2027 8:00 AM",
  "15/01/2027 08:00:00",
  "1/15/2027 8:00",
  "15.01.2027 08:00",
  "2027/01/15 08:00:00",
  1_800_000_000,
  "1800000000000",
  1_800_000_000_000_000,
])("parseInstant reads %s as the same epoch milliseconds", (input) => {
  expect(parseInstant(input)).toBe(1_800_000_000_000);
});

describe("size limits", () => {
  test.each([
    ["50 MB", () => Buffer.alloc(50 * 2 ** 20 + 1, " ")],
    ["64 levels", () => "[".repeat(100_000)],
    ["2,000,000 JSON values", () => `[${"{},".repeat(1_100_000)}{}]`],
    ["200,000 lines", () => "USER: a\n".repeat(200_001)],
    ["100,000 characters on one line", () => `USER: ${"a ".repeat(50_000)}`],
    ["2,000,000 characters of speech", () => [{ ...callerEvent, text: "a".repeat(2_000_001) }]],
    ["200,000 entries in one list", () => ({ job_id: "j", chat_history: { items: Array(200_001).fill({}) } })],
    ["50,000 events", () => ({ events: Array(50_001).fill({ src: "tool" }) })],
  ])("rejects a log over the limit of %s", (limit, createContent) => {
    expect(() => importLog(createContent())).toThrow(limit);
  });
});

test("mergeLogs keeps the fields and event kinds that the later log omits", () => {
  const reference = { src: "reference", ch: "caller", text: "hullo" };
  const first = { tags: { a: "1" }, speech_only: true, events: [callerEvent, reference] };
  expect(mergeLogs(first, { call_id: "c", tags: {}, events: [] })).toEqual({ ...first, call_id: "c" });
  const correctedEvent = { ...callerEvent, text: "hello there" };
  expect(mergeLogs(first, { tags: { b: "2" }, events: [correctedEvent] })).toEqual({
    tags: { a: "1", b: "2" },
    events: [correctedEvent, reference],
  });
});

test("parseJson agrees with JSON.parse", async () => {
  await fc.assert(
    fc.property(fc.array(fc.jsonValue({ maxDepth: 5, stringUnit: "binary" })), fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(parseJson(text)).toEqual(JSON.parse(text));
    }),
  );
});

const expectImportOrInputError = (content: unknown) => {
  try {
    const { log } = importLog(content);
    expect(importLog(log).log).toEqual(log);
  } catch (error) {
    expect(error.name, error.stack).toBe("InputError");
  }
};

test.each(Object.entries(LOG_WRITERS))(
  "%s with one corrupted token either imports or throws InputError",
  async (_, { write }) => {
    const text = write(loadCallFixture("new-medicine"));
    const parts = [...text.matchAll(/"(?:[^"\\]|\\.)*"|[\d.]+|\[\]|\{\}|\w+/g)];
    const replacements = fc.constantFrom("null", '""', "[]", "{}", "-1", "1e30", "true", '"x"', "[[null]]", "\n", "");
    await fc.assert(
      fc.property(fc.constantFrom(...parts), replacements, ({ index, 0: part }, value) =>
        expectImportOrInputError(text.slice(0, index) + value + text.slice(index + part.length)),
      ),
      { numRuns: 150 },
    );
  },
);
