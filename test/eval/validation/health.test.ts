import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { judgeSettingsSchema } from "@/lib/eval/judges/settings";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { encodeAudio, LOSSY, WAV_48K } from "../../support/encode-audio";
import {
  buildDialogue,
  createReport,
  GARAGE_TURNS,
  HOTEL_TURNS,
  measureDialogue,
  removeTimestamps,
  shiftSpeech,
} from "./dialogue";

const hotel = buildDialogue(HOTEL_TURNS);

test("an intact call has no finding and no flag", () => {
  expect(createReport(measureDialogue(hotel), { events: hotel.events })).toMatchObject({ health: [], flags: [] });
});

describe("log-mismatch", () => {
  test("replaces the word flags of another call's log, and keeps the timing", () => {
    const report = createReport(measureDialogue(hotel), { events: buildDialogue(GARAGE_TURNS).events });
    expect(report).toMatchObject({ healthKinds: ["log-mismatch"], flags: [] });
    expect(report.uncheckedKinds).toEqual(expect.arrayContaining(["misheard-entity", "missed-speech"]));
    expect(report.response_gaps).toHaveLength(4);
    expect(report.events.filter(({ src }) => src === "stt_live")).toEqual([]);
  });

  test("is not raised for any subset of the call's own lines", async () => {
    await fc.assert(
      fc.property(fc.subarray(removeTimestamps(hotel.events), { minLength: 1 }), (events) => {
        expect(createReport(measureDialogue(hotel), { events }).healthKinds).toEqual([]);
      }),
      { numRuns: 30 },
    );
  });
});

describe("recording-truncated", () => {
  test.each([
    ["stops early", HOTEL_TURNS.slice(0, 4), /stops at 0:\d\d, before the log's last 6 lines/],
    ["starts late", HOTEL_TURNS.slice(4), /starts after the log's first 4 lines/],
  ])("is the only result when the recording %s", (_name, turns, message) => {
    const report = createReport(measureDialogue(buildDialogue(turns)), { events: removeTimestamps(hotel.events) });
    expect(report.health).toEqual([{ kind: "recording-truncated", message: expect.stringMatching(message) }]);
    expect(report).toMatchObject({ flags: [], words: { disagreement: { errors: 0 } } });
  });

  test("leaves a required phrase in the missing part undecided", () => {
    const phrases = [
      { id: "offer", name: "Offer", kind: "required", phrases: ["anything else"], severity: "major", within_s: null },
    ];
    const settings = { ...DEFAULT_SETTINGS, judges: judgeSettingsSchema.parse({ rules: { phrases } }) };
    const report = createReport(
      measureDialogue(buildDialogue(HOTEL_TURNS.slice(0, 4))),
      { events: hotel.events },
      settings,
    );
    expect(report.flags).toEqual([]);
    expect(report.judges.rules).toContainEqual(expect.objectContaining({ id: "offer", outcome: "cant_tell" }));
  });

  test("is not raised when the recording has room for the unplayed lines", () => {
    const measurements = measureDialogue(buildDialogue(HOTEL_TURNS.slice(0, 8)), { duration_ms: 90_000 });
    const report = createReport(measurements, { events: hotel.events });
    expect(report.healthKinds).toEqual([]);
    expect(report.flagKinds).toContain("unplayed-text");
  });

  test.each([
    ["WAV", WAV_48K],
    ["MP3", LOSSY.MP3],
    ["FLAC", { format: "flac", codec: "flac", rate: 16_000, sampleFormat: "s16" }],
  ])("is raised for a %s file that is cut short, and not for the whole file", async (_name, encoding) => {
    using directory = mkdtempDisposableSync(join(tmpdir(), "hearsay-test-"));
    const path = encodeAudio("samples/flu-shot.ogg", join(directory.path, "audio"), encoding);
    const whole = await decodeRecording({ path });
    expect(whole.damage).toBeUndefined();

    const bytes = readFileSync(path);
    writeFileSync(path, bytes.subarray(0, bytes.length / 2));
    const { damage, duration_ms } = await decodeRecording({ path });
    expect(Math.abs(duration_ms + damage.missing_ms - whole.duration_ms)).toBeLessThan(200);
    expect(createReport(measureDialogue(hotel, { damage })).healthKinds).toEqual(["recording-truncated"]);
  });

  test("withholds a flag on undecodable audio, and keeps the others", () => {
    const dialogue = buildDialogue(
      HOTEL_TURNS.map(([ch, text], index) => [ch, text, index === 2 || index === 6 ? 4000 : 700]),
    );
    const [first, second] = createReport(measureDialogue(dialogue)).flags;
    const damage = { missing_ms: 0, undecodable_spans: [{ start_ms: first.start_ms, end_ms: first.end_ms }] };
    expect(createReport(measureDialogue(dialogue, { damage })).flags).toEqual([second]);
  });
});

describe("channel-offset", () => {
  test.each([
    ["late", { caller: shiftSpeech(hotel.caller, 2000) }, hotel.events],
    ["early", { agent: shiftSpeech(hotel.agent, 2000) }, hotel.events],
    ["late", { caller: shiftSpeech(hotel.caller, 2000) }, null],
  ])("replaces the timing of a caller's channel that is %s (%#)", (direction, shifted, events) => {
    const report = createReport(measureDialogue({ ...hotel, ...shifted }), events && { events });
    expect(report.health).toEqual([{ kind: "channel-offset", message: expect.stringContaining(direction) }]);
    expect(report).toMatchObject({ flags: [], response_gaps: [], overlaps: [] });
    expect(report.uncheckedKinds).toEqual(expect.arrayContaining(["timing", "talk-over"]));
  });

  test("is not raised for an agent that interrupts every turn, when the log's timestamps agree", () => {
    const dialogue = buildDialogue(
      HOTEL_TURNS.map(([ch, text], index) => [ch, text, ch === "agent" && index > 0 ? -1200 : 2500]),
    );
    const report = createReport(measureDialogue(dialogue), { events: dialogue.events });
    expect(report).toMatchObject({ healthKinds: [], flagKinds: Array(4).fill("talk-over") });
  });

  test("is not raised for a caller who interrupts every turn", () => {
    const dialogue = buildDialogue(HOTEL_TURNS.map(([ch, text]) => [ch, text, ch === "caller" ? -800 : 2500]));
    expect(createReport(measureDialogue(dialogue)).healthKinds).toEqual([]);
  });
});

describe("a plain transcript that lacks one agent line and adds another", () => {
  const events = removeTimestamps(hotel.events)
    .toSpliced(4, 1)
    .toSpliced(8, 0, { src: "agent_text", generated: "Subtitles were made by volunteers." });

  test.each([undefined, "transcribed"])("gives one finding when agent_text_origin is %s", (agent_text_origin) => {
    const report = createReport(measureDialogue(hotel), { events, speech_only: true, agent_text_origin });
    expect(report).toMatchObject({ healthKinds: ["transcript-differs"], flags: [] });
    expect(report.uncheckedKinds).toEqual(expect.arrayContaining(["misspoken-entity", "unplayed-text"]));
  });

  test("gives flags once it is declared to be the agent's own text", () => {
    const report = createReport(measureDialogue(hotel), { events, speech_only: true, agent_text_origin: "generated" });
    expect(report).toMatchObject({ healthKinds: [], flagKinds: ["missed-speech", "unplayed-text"] });
  });
});
