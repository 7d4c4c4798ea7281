import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import { assembleCall } from "@/lib/importers/assemble";
import { findCalls } from "@/lib/importers/find-calls";
import type { ImportOptions } from "@/lib/importers/import-options";

let root: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "hearsay-find-"));
});
afterEach(() => rmSync(root, { recursive: true }));

const TURNS = "Agent: Harbor Freight Lines, how can I help?\nCaller: Where is my parcel?\n";
const createSilence = (seconds: number) => encodeWav([new Int16Array(8000 * seconds)], 8000);

function writeFiles(files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

async function readCalls(path = "", options: ImportOptions = {}) {
  const scratchDirectory = join(root, ".scratch");
  const { calls, unpaired } = await findCalls([join(root, path)], scratchDirectory);
  return {
    calls: await Promise.all(calls.map(({ files }) => assembleCall(files, scratchDirectory, options))),
    unpaired: unpaired.map((file) => relative(root, file)).sort(),
  };
}

test("metadata gives the id, start time and language, and unrelated files are no calls", async () => {
  const metadata = { callId: "0042", startedAt: "2027-01-05T10:00:00+01:00", language: "en_GB", apiKey: "secret" };
  writeFiles({
    "parcel.wav": createSilence(1),
    "parcel.json": JSON.stringify(metadata),
    "parcel.txt": TURNS,
    "bug_report.md": `# Findings\n\n${TURNS}`,
    "scenarios/parcel.json": '{"id": "parcel", "goal": "Find a parcel"}',
    LICENSE: "MIT",
  });
  const { calls, unpaired } = await readCalls();
  expect(calls).toMatchObject([{ name: "0042", log: { t0_utc: "2027-01-05T09:00:00.000Z", language: "en-GB" } }]);
  expect(calls[0].log.events).toHaveLength(2);
  expect(JSON.stringify(calls)).not.toContain("secret");
  expect(unpaired).toEqual(["LICENSE", "bug_report.md", "scenarios/parcel.json"]);
});

test("a damaged log is reported, not taken for metadata", async () => {
  const log = { call_id: "c1", events: [{ src: "stt_live", ch: "nobody", text: "hello" }] };
  writeFiles({ "x.wav": createSilence(1), "x.json": JSON.stringify(log) });
  await expect(readCalls()).rejects.toThrow("x.json: events[0].ch");
});

test.each([
  ["recording-7.wav", "transcript-07.txt"],
  ["recordings/call_7.wav", "transcripts/call_7.md"],
  ["recordings/january/7.wav", "transcripts/january/7.txt"],
  ["audio/job7/recording.wav", "transcripts/job7.txt"],
  ["call_7.wav", "logs/7.log"],
])("the argument %s finds %s and no other call", async (recording, log) => {
  const other = { [recording.replace("7", "8")]: createSilence(1), [log.replace("7", "8")]: "Caller: Wrong call." };
  writeFiles({ ...other, [recording]: createSilence(1), [log]: TURNS });
  const { calls, unpaired } = await readCalls(recording);
  expect(calls.map((call) => call.log?.events.length)).toEqual([2]);
  expect(unpaired).toEqual([]);
});

test("a header's recording name, and then its duration, pair unrelated names", async () => {
  writeFiles({
    "left.wav": createSilence(5),
    "middle.wav": createSilence(30),
    "right.wav": createSilence(60),
    "north.txt": "Recording: out/left.mp3\n\nAgent: North.\nCaller: Hello.",
    "south.txt": "Duration: 1:00\n\nAgent: South.\nCaller: Hello.",
  });
  const { calls } = await readCalls();
  expect(calls.map(({ log }) => log?.events[0].generated)).toEqual(["North.", undefined, "South."]);
});

test("the language applies to a call with no log, and a source's default yields to the log's", async () => {
  writeFiles({ "a.wav": createSilence(1), "b.wav": createSilence(1), "b.json": '{"language": "fr", "events": []}' });
  const getLanguages = async (options: ImportOptions) =>
    (await readCalls("", options)).calls.map(({ log }) => log.language);
  expect(await getLanguages({ language: "es" })).toEqual(["es", "es"]);
  expect(await getLanguages({ defaults: { language: "es" } })).toEqual(["es", "fr"]);
});

test.each([
  ["ulaw", Buffer.alloc(8000, 0x80), 8000, 32_124],
  ["alaw", Buffer.alloc(8000, 0xaa), 8000, 32_256],
  ["sln16", Buffer.from(new Int16Array(16_000).fill(1234).buffer), 16_000, 1234],
])("a .%s file for each speaker makes one recording", async (extension, bytes, sampleRate, sample) => {
  writeFiles({ [`x.caller.${extension}`]: bytes, [`x.agent.${extension}`]: bytes });
  const recording = await decodeRecording((await readCalls()).calls[0].audio);
  expect(recording).toMatchObject({ duration_ms: 1000, sampleRate });
  expect(recording.channels.map(({ samples }) => samples[100])).toEqual([sample, sample]);
});

test.each(["pcm", "raw", "sln"])("a .%s file is refused with the command that converts it", async (extension) => {
  writeFiles({ [`x.${extension}`]: Buffer.alloc(100) });
  await expect(readCalls()).rejects.toThrow(`ffmpeg -f s16le -ar 8000 -ac 1 -i "x.${extension}" "x.wav"`);
});

test.each(["", "b71e.wav"])("the ADK evaluation sample is one two-channel call, given %j", async (argument) => {
  const createChunk = (name: string, byteCount: number) => ({
    [`artifacts/users/u/sessions/b71e/artifacts/${name}/versions/0/${name}`]: Buffer.alloc(byteCount),
  });
  writeFiles({
    ...createChunk("adk_live_audio_storage_input_audio_1800000000000.l16;rate=16000", 32_000),
    ...createChunk("adk_live_audio_storage_output_audio_1800000001000.pcm", 48_000),
    "b71e.wav": createSilence(2),
    "transcripts/b71e.txt": "USER: fifty\nMODEL: Okay.",
    "eval/STT_ground_truth.txt": "fifteen\n",
    "eval/tts_combined_output.wav": createSilence(1),
    "README.md": "Lines begin with\nUSER: or\nMODEL: in each file.",
  });
  const { calls } = await readCalls(argument);
  expect(calls.map(({ log }) => log.events.map(({ src }) => src))).toEqual([["stt_live", "agent_text", "reference"]]);
  expect(await decodeRecording(calls[0].audio)).toMatchObject({ duration_ms: 2000, format: { channels: 2 } });
});
