import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { assembleCall } from "@/lib/importers/assemble";
import { findCalls } from "@/lib/importers/find-calls";
import { formatAdkChunkName } from "./platform-logs";
import { createZip, setDeclaredSizes } from "./zip";

const T0 = 1_800_000_000_000;
let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "hearsay-import-"));
});
afterEach(() => rmSync(directory, { recursive: true }));

const getScratchDirectory = () => join(directory, "scratch");

async function findCallsInFile(name: string, content: Buffer | string) {
  writeFileSync(join(directory, name), content);
  return findCalls([join(directory, name)], getScratchDirectory());
}

const assembleFile = async (name: string, content: Buffer | string) =>
  assembleCall((await findCallsInFile(name, content)).calls[0].files, getScratchDirectory());

const createConstantPcm = (ms: number, rate: number) =>
  Buffer.from(new Int16Array((ms * rate) / 1000).fill(8000).buffer);

/** Returns a string per channel with one character per 500 ms: "#" if its middle sample is loud, otherwise ".". */
async function formatChannelActivity(audio) {
  const { channels, sampleRate, duration_ms } = await decodeRecording(audio);
  const getMarks = (samples) =>
    Array.from({ length: Math.round(duration_ms / 500) }, (_, index) =>
      Math.abs(samples[((index + 0.5) * sampleRate) / 2]) > 4000 ? "#" : ".",
    );
  return channels.map(({ samples }) => getMarks(samples).join(""));
}

describe("an ADK session", () => {
  function createChunkFiles(side: "input" | "output", offsetMs: number, ms: number, rate: number) {
    const name = formatAdkChunkName(side, T0 + offsetMs);
    const version = `apps/a/users/u/sessions/s1/artifacts/${name}/versions/0`;
    return {
      [`${version}/${name}`]: createConstantPcm(ms, rate),
      [`${version}/metadata.json`]: JSON.stringify({ mimeType: `audio/pcm;rate=${rate}` }),
    };
  }
  const chunks = {
    ...createChunkFiles("input", 0, 1000, 8000),
    ...createChunkFiles("output", 1500, 3000, 24_000),
    ...createChunkFiles("input", 2500, 1000, 8000),
  };

  test("writes each chunk at its timestamp on its speaker's channel, and sets timing_caveat", async () => {
    const texts = { "transcripts/s1.txt": "USER: fifty\nMODEL: Okay.", "ground_truth.txt": "fifteen\n" };
    const { audio, log } = await assembleFile("session.zip", await createZip({ ...chunks, ...texts }));
    expect(await formatChannelActivity(audio)).toEqual(["##...##..", "...######"]);
    expect(log).toMatchObject({
      source: "adk",
      call_id: "s1",
      t0_utc: "2027-01-15T08:00:00.000Z",
      timing_caveat: expect.stringContaining("estimate"),
    });
    expect(log.events.map(({ src }) => src)).toEqual(["stt_live", "agent_text", "reference"]);
  });

  test("drops agent audio after an interruption, and offsets events from the start of the audio", async () => {
    const events = [
      { author: "a", timestamp: T0 / 1000 + 1.2, content: { parts: [{ functionCall: { name: "f" } }] } },
      { author: "a", timestamp: T0 / 1000 + 3, interrupted: true },
    ];
    const { audio, log } = await assembleFile(
      "session.zip",
      await createZip({ ...chunks, "s1.json": JSON.stringify({ id: "s1", appName: "a", events }) }),
    );
    expect(await formatChannelActivity(audio)).toEqual(["##...##", "...###."]);
    expect(log.events).toMatchObject([{ t_ms: 1200, name: "f" }]);
  });

  test("is rejected if it spans more than 4 hours", async () => {
    await expect(
      assembleFile("long.zip", await createZip({ ...chunks, ...createChunkFiles("input", 5 * 3_600_000, 10, 8000) })),
    ).rejects.toThrow("4 hours");
  });
});

test.each([
  ["audio/pcm", (ms) => createConstantPcm(ms, 24_000), (ms) => Buffer.alloc(ms * 48)],
  ["audio/pcmu", (ms) => Buffer.alloc(ms * 8, 0x90), (ms) => Buffer.alloc(ms * 8, 0xff)],
])(
  "a Realtime log with all its %s becomes a recording, cut where it was truncated",
  async (type, createSound, createSilence) => {
    const append = (bytes) => ({ type: "input_audio_buffer.append", audio: bytes.toString("base64") });
    const events = [
      {
        type: "session.created",
        session: { id: "s", audio: { input: { format: { type } }, output: { format: { type } } } },
      },
      append(createSound(1000)),
      append(createSilence(500)),
      { type: "input_audio_buffer.speech_stopped", item_id: "u", audio_end_ms: 1500 },
      { type: "response.audio.delta", item_id: "a", delta: createSound(2000).toString("base64") },
      { type: "response.audio_transcript.done", item_id: "a", transcript: "one two six ten" },
      append(createSilence(2000)),
      { type: "conversation.item.truncated", item_id: "a", audio_end_ms: 1000 },
    ];
    const { audio, log } = await assembleFile(
      "call.jsonl",
      events.map((event) => JSON.stringify({ direction: "any", event })).join("\n"),
    );
    expect(await formatChannelActivity(audio)).toEqual(["##.....", "...##.."]);
    expect(log.events).toMatchObject([
      { t_ms: 1500, generated: "one two six ten", played: "one two", interrupted: true },
    ]);
    expect(log.timing_caveat).toContain("estimate");
  },
);

describe("a zip", () => {
  const createZipWithRenamedEntry = async (from: string, to: string) =>
    Buffer.from((await createZip({ [from]: "x" })).toString("latin1").replaceAll(from, to), "latin1");
  async function createZipWithEntryCount(entryCount: number) {
    const zip = await createZip({ "a.wav": "x" });
    zip.writeUInt16LE(entryCount, zip.length - 12);
    return zip;
  }

  test.each([
    ["invalid relative path", () => createZipWithRenamedEntry("up/out.wav", "../out.wav")],
    ["20,000 zip entries", () => createZipWithEntryCount(20_001)],
    ["limit of 4 GB", async () => setDeclaredSizes(await createZip({ "a.wav": "x", "b.wav": "x", "c.wav": "x" }), 2e9)],
    ["a.json is over the limit of 50 MB", async () => setDeclaredSizes(await createZip({ "a.json": "x" }), 6e7)],
    ["too many bytes", async () => setDeclaredSizes(await createZip({ "a.wav": Buffer.alloc(1e6) }), 10)],
    ["holds no recording or log", () => createZip({ "a.pdf": "x" })],
    ["The zip cannot be read", async () => "not a zip"],
  ])("is rejected and leaves no temporary files: %s", async (cause, createContent) => {
    expect((await findCallsInFile("calls.zip", await createContent())).problems).toEqual([
      expect.stringContaining(cause),
    ]);
    expect(readdirSync(directory).filter((name) => name !== "scratch")).toEqual(["calls.zip"]);
    expect(existsSync(getScratchDirectory()) ? readdirSync(getScratchDirectory()) : []).toEqual([]);
  });
});
