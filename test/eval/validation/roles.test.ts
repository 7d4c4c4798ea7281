import { describe, expect, test } from "vitest";
import { callLogSchema } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { assignRoles } from "@/lib/eval/validation/roles";
import { loadSampleCall } from "../signal/call-builder";
import { buildDialogue, createReport, HOTEL_TURNS, measureDialogue, removeTimestamps } from "./dialogue";

const swapSpeakers = (turns) => turns.map(([ch, ...rest]) => [ch === "agent" ? "caller" : "agent", ...rest]);

const SMALL_TALK_TURNS = [
  ["caller", "The rain finally stopped over the northern hills late last night."],
  ["agent", "The river is still running high beside the old stone bridge though.", 4000],
  ["caller", "Most of the sheep were moved up to the top field by the barn."],
  ["agent", "The lower road should be open again before the end of the week.", 4000],
  ["caller", "The market will have to wait until the mud has dried out a little."],
  ["agent", "Nobody in the village remembers a wetter spring than this one.", 4000],
];

function assignRolesTo(turns, { log = null, alignment = {} } = {}) {
  const { signal, words } = measureDialogue(buildDialogue(turns));
  const parsedLog = log && callLogSchema.parse(log);
  return assignRoles({ signal, transcript: words.transcript, log: parsedLog, alignment, options: {} });
}

describe("assignRoles", () => {
  const untimedLog = { events: removeTimestamps(buildDialogue(HOTEL_TURNS).events) };

  test.each([
    ["an untimed log", untimedLog],
    ["a log of the agent alone", { events: untimedLog.events.filter(({ src }) => src === "agent_text") }],
    ["no log", null],
  ])("corrects swapped channels and leaves correct ones, given %s", (_name, log) => {
    expect(assignRolesTo(HOTEL_TURNS, { log })).toEqual({ callerChannel: 0 });
    expect(assignRolesTo(swapSpeakers(HOTEL_TURNS), { log })).toMatchObject({
      callerChannel: 1,
      finding: { kind: "swapped-channels", corrected: true },
    });
  });

  test("follows the log when neither party uses a role's phrases", () => {
    const log = { events: removeTimestamps(buildDialogue(SMALL_TALK_TURNS).events) };
    expect(assignRolesTo(swapSpeakers(SMALL_TALK_TURNS), { log }).callerChannel).toBe(1);
  });

  test("overrules a source's default, and never a user's choice", () => {
    const turns = swapSpeakers(HOTEL_TURNS);
    expect(assignRolesTo(turns, { alignment: { default_caller_channel: 0 } }).callerChannel).toBe(1);
    expect(assignRolesTo(turns, { alignment: { caller_channel: 0 } })).toBeNull();
  });

  test("reports unknown-roles when the text is inconclusive, unless the source has a default", () => {
    expect(assignRolesTo(SMALL_TALK_TURNS)).toMatchObject({
      callerChannel: 0,
      finding: { kind: "unknown-roles", suggestion: { caller_channel: 1 } },
    });
    expect(assignRolesTo(SMALL_TALK_TURNS, { alignment: { default_caller_channel: 0 } })).toBeNull();
  });

  test("does not swap when both channels use an agent's phrases", () => {
    const turns = [
      ["caller", "Thank you for calling. How can I help you? This call may be recorded."],
      ["agent", "Please enter your account number, then press one."],
      ...SMALL_TALK_TURNS,
    ];
    expect(assignRolesTo(turns)).toMatchObject({ callerChannel: 0, finding: { kind: "unknown-roles" } });
  });
});

test("unconfirmed roles withhold flags and metrics, and list them as not measured", () => {
  const measurements = measureDialogue(buildDialogue(SMALL_TALK_TURNS));
  expect(createReport(measurements).flagKinds).toEqual(["slow-response", "slow-response", "slow-response"]);

  measurements.signal.health = [assignRolesTo(SMALL_TALK_TURNS).finding];
  const report = createReport(measurements);
  expect(report).toMatchObject({ flags: [], response_gaps: [], signal: { response_gap_ms: null } });
  expect(report.events.filter(({ src }) => src === "flag")).toEqual([]);
  expect(computeCallMetrics(report, null)).toMatchObject({
    gaps_unknown: [],
    unchecked: expect.arrayContaining(["slow-response"]),
  });
});

test("a user's channel that contradicts the log gives one finding and no word flags", () => {
  const { events } = buildDialogue(HOTEL_TURNS);
  const report = createReport(measureDialogue(buildDialogue(swapSpeakers(HOTEL_TURNS))), { events });
  expect(report.health).toMatchObject([{ kind: "log-mismatch", suggestion: { caller_channel: 1 } }]);
  expect(report.flags).toEqual([]);
});

test("a swapped recording with an untimed log gives the original's flags, from the real models", async () => {
  const { recording, log: timedLog } = await loadSampleCall("refill-dose");
  const log = callLogSchema.parse({ events: removeTimestamps(timedLog.events) });
  const evaluateChannels = async (channels) => {
    const input = { callId: "call", log, alignment: {}, settings: DEFAULT_SETTINGS, layers: ["words"] };
    return createReport(await measureCall({ ...input, recording: { ...recording, channels } }), log);
  };
  const [original, swapped] = [
    await evaluateChannels(recording.channels),
    await evaluateChannels(recording.channels.toReversed()),
  ];
  expect(original.flagKinds).toEqual(["misheard-entity"]);
  expect(swapped).toMatchObject({ caller_channel: 1, flags: original.flags, response_gaps: original.response_gaps });
  expect(swapped.health).toMatchObject([{ kind: "swapped-channels", corrected: true }]);
});
