import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listCallFiles, pairFiles } from "@/lib/importers/pairing/pair-files";

function pairPaths(...paths: string[]) {
  const { calls, ignored } = pairFiles(paths.map((path) => ({ path })));
  const simplifyValue = (value) => value.path ?? (Array.isArray(value) ? value.length : value);
  return {
    calls: calls.map((call) =>
      Object.fromEntries(Object.entries(call).map(([role, value]) => [role, simplifyValue(value)])),
    ),
    ignored: ignored.map(({ path }) => path),
  };
}

test("pairs by case-insensitive name within a directory", () => {
  expect(
    pairPaths("a/x.JSON", "a/X.wav", "a/x.txt", "a/x.reference.txt", "b/x.mp3", "b/._x.mp3", "c/x.vcon.json"),
  ).toEqual({
    calls: [
      { name: "X", audio: "a/X.wav", log: "a/x.JSON", reference: "a/x.reference.txt" },
      { name: "x", audio: "b/x.mp3" },
      { name: "x.vcon", log: "c/x.vcon.json" },
    ],
    ignored: ["b/._x.mp3", "a/x.txt"],
  });
});

test("pairs across kind directories only under the same parent directory", () => {
  const files = ["mon/audio/x.wav", "mon/Transcripts/x.txt", "mon/ground_truth/x.txt", "tue/logs/x.json"];
  expect(pairPaths(...files).calls).toEqual([
    { name: "x", audio: files[0], log: files[1], reference: files[2] },
    { name: "x", log: files[3] },
  ]);
});

test("joins one file for each speaker, but not a name that merely ends in agent", () => {
  expect(
    pairPaths("x.caller.wav", "x-Agent.wav", "x_transcript.srt", "transfer-to-agent.wav", "transfer-to-agent.json")
      .calls,
  ).toEqual([
    { name: "x", callerAudio: "x.caller.wav", agentAudio: "x-Agent.wav", log: "x_transcript.srt" },
    { name: "transfer-to-agent", audio: "transfer-to-agent.wav", log: "transfer-to-agent.json" },
  ]);
});

test("pairs a LiveKit report with the only recording in its directory", () => {
  expect(pairPaths("job/audio.ogg", "job/session_report.json", "job/ground_truth.txt").calls).toEqual([
    { name: "audio", audio: "job/audio.ogg", log: "job/session_report.json", reference: "job/ground_truth.txt" },
  ]);
  expect(pairPaths("a.ogg", "b.ogg", "ground_truth.txt").ignored).toEqual(["ground_truth.txt"]);
});

test("groups an ADK session's chunks, and pairs its text files from any directory", () => {
  const name = "adk_live_audio_storage_input_audio_17.pcm;rate=16000";
  const version = `artifacts/users/u/sessions/s1/artifacts/${name}/versions/0`;
  expect(
    pairPaths(`${version}/${name}`, `${version}/metadata.json`, "transcripts/s1.txt", "ground_truth.txt").calls,
  ).toEqual([{ name: "s1", chunks: 2, log: "transcripts/s1.txt", reference: "ground_truth.txt" }]);
});

test("an ADK session's video frames are neither a zip of calls nor a log", () => {
  const name = "adk_live_visual_storage_input_visual_17.zip";
  const files = [`s1/artifacts/${name}/versions/0/${name}`, `s1/artifacts/${name}/versions/0/metadata.json`];
  expect(pairPaths(...files)).toEqual({ calls: [], ignored: files });
});

test("returns every input file in calls, archives or ignored", async () => {
  const part = (...choices: string[]) => fc.constantFrom(...choices);
  const path = fc.tuple(
    part("", "a/", "b/", "a/logs/", "references/"),
    part("x", "X", "y", ""),
    part("", ".caller", "-agent", "_user", ".ref", ".log"),
    part(".wav", ".mp3", ".json", ".txt", ".zip", ""),
  );
  await fc.assert(
    fc.property(
      fc.uniqueArray(
        path.map((parts) => parts.join("")),
        { maxLength: 20, size: "max" },
      ),
      (paths) => {
        const { calls, archives, ignored } = pairFiles(paths.map((filePath) => ({ path: filePath })));
        const outputPaths = [...calls.flatMap(listCallFiles), ...archives, ...ignored].map((file) => file.path);
        expect(new Set(outputPaths)).toEqual(new Set(paths));
      },
    ),
  );
});
