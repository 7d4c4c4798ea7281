import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pairFiles } from "@/lib/importers/pairing/pair-files";
import type { FileSummary } from "@/lib/importers/types";

type Summaries = Record<string, FileSummary>;

const TRANSCRIPT: FileSummary = { content: "log", preview: { isAmbiguous: false, speakers: [] } };

function pairPaths(paths: string[], summaries: Summaries = {}) {
  return pairFiles(
    paths.map((path) => ({ path })),
    ({ path }) => summaries[path] ?? TRANSCRIPT,
  );
}

/** Each recording's log, or null. */
function getPairs(paths: string[], summaries?: Summaries) {
  const recordings = pairPaths(paths, summaries).calls.filter(({ audio }) => audio);
  return Object.fromEntries(recordings.map(({ audio, log }) => [audio.path, log?.path ?? null]));
}

const SID = "9f2c41d07be84a65b3c1d2e0f4a5b6c";

describe("names", () => {
  test.each([
    ["recording-K7-a91f03b#.mp3", "transcript-K7-a91f03b#.txt"],
    ["recordings/call-0#.mp3", "transcripts/transcript-0#.txt"],
    ["visit#/recording.mp3", "visit#/transcript.md"],
    ["scenario_0#_renewal.mp3", "transcript_#_renewal_20270105.txt"],
    [`RE${SID}#.wav`, `export RE${SID}# final.log`],
    ["a/inbound_5be1c9d#.wav", "b/dialog_5be1c9d#_en.json"],
    ["Call Recordings/callRecording00#.m4a", "Call Transcripts/callTranscript#.txt"],
    ["audio_files/2027-01/#.wav", "stt_output/2027-01/#.srt"],
    ["recordings/job#/audio.ogg", "transcripts/job#.txt"],
    ["call_#.mp3", "0#_lost_parcel.txt"],
    ["test#_audio.wav", "scenario-#-conversation.jsonl"],
    ["rec_20270105_1#0000.wav", "log_2027-01-05T1#-00-04.txt"],
    ["renewal_20270105_1#0000.wav", "renewal_20270105_1#0340.txt"],
    [`visit#/RE${SID}#.wav`, `visit#/CA${SID}#.txt`],
    [`0#_RE${SID}#.wav`, `0#_CA${SID}#.txt`],
    ["0#_cancel_order.wav", "#_order_cancellation.txt"],
    ["call_#_17991#0000.wav", "transcript_#_17991#0123.txt"],
    ["call_#_01-25-2027.wav", "transcript_#.txt"],
    ["visit#/renewal.wav", "visit#/patient_agent_transcript.txt"],
    [`s7_0105_CA${SID}#.wav`, `call_12_CA${SID}#.txt`],
    ["#be1c9d7-41d0-4be8-a65b-3c1d2e0f4a5b.wav", "renewal_#be1c9d7.txt"],
    ["通话#.wav", "transcript_通话#.txt"],
  ])("%s pairs with %s", (recording, log) => {
    const expected = ["1", "2", "3"].map((digit) => [recording, log].map((path) => path.replaceAll("#", digit)));
    expect(getPairs(expected.flat())).toEqual(Object.fromEntries(expected));
  });

  test.each([
    ["call_01.wav", "transcript_02.txt"],
    ["call_1.wav", "call_11.txt"],
    [`CA${SID}1.wav`, `CA${SID}2.txt`],
    ["bot5be1c9d7_1.wav", "bot5be1c9d7_2.txt"],
    ["02_renewal.wav", "02_refund.txt"],
    ["K7-01-a91f03b2.wav", "K7-01-77e0c4d1.txt"],
    ["renewal_20270105.wav", "renewal_20270106.txt"],
    ["15550100_20270105.wav", "15550100_20270106.txt"],
    ["monday/call_1.wav", "tuesday/call_1.txt"],
    ["call_01.wav", "bug_report_01.md"],
    ["recordings/scenario_01.wav", "scenarios/scenario_01.json"],
    ["recording.wav", "notes.txt"],
    ["renewal.wav", "refund.txt"],
  ])("%s does not pair with %s", (recording, text) => {
    expect(getPairs([recording, text])).toEqual({ [recording]: null });
  });

  test("an id that every file has does not pair the last two", () => {
    const paths = ["bot5be1c9d7_a.wav", "bot5be1c9d7_a.txt", "bot5be1c9d7_b.wav", "bot5be1c9d7_c.txt"];
    expect(getPairs(paths)).toEqual({ [paths[0]]: paths[1], [paths[2]]: null });
  });
});

describe("content", () => {
  const withPairingKeys = (...pairingKeys: string[]) => ({ ...TRANSCRIPT, pairingKeys });
  const withDuration = (durationMs: number) => ({ ...TRANSCRIPT, durationMs });

  test("a header's recording name or id pairs unrelated names", () => {
    const summaries = { "north.txt": withPairingKeys("out/left.wav"), "south.txt": withPairingKeys(`CA${SID}1`) };
    expect(getPairs(["left.mp3", `CA${SID}1.mp3`, ...Object.keys(summaries)], summaries)).toEqual({
      "left.mp3": "north.txt",
      [`CA${SID}1.mp3`]: "south.txt",
    });
  });

  test("a metadata file links a recording to a transcript", () => {
    const summaries: Summaries = {
      "m1.json": { content: "metadata", pairingKeys: ["left.mp3", "south.txt"] },
      "right.json": { content: "metadata", pairingKeys: ["job-88"] },
      "north.txt": withPairingKeys("job-88"),
    };
    expect(pairPaths(["left.mp3", "right.mp3", "south.txt", ...Object.keys(summaries)], summaries).calls).toMatchObject(
      [
        { log: { path: "south.txt" }, metadata: { path: "m1.json" } },
        { log: { path: "north.txt" }, metadata: { path: "right.json" } },
      ],
    );
  });

  test("a readable log is preferred, and an unreadable one is kept if it is the only one", () => {
    const unreadable: FileSummary = { content: "unreadable" };
    const summaries = { "x.json": unreadable, "y.json": unreadable, "z.md": unreadable, "todo.txt": unreadable };
    const paths = ["x.wav", "transcript-x.txt", "y.wav", "z.wav", ...Object.keys(summaries)];
    expect(getPairs(paths, summaries)).toEqual({ "x.wav": "transcript-x.txt", "y.wav": "y.json", "z.wav": null });
    expect(pairPaths(paths, summaries).calls).toHaveLength(3);
  });

  test("ambiguous names give candidates, and unique durations resolve them", () => {
    const paths = ["renewal.wav", "renewal_20270105.txt", "renewal_20270106.txt"];
    const { calls, candidates } = pairPaths(paths);
    expect(calls[0].log).toBeUndefined();
    expect(candidates.get(calls[0])).toEqual([{ path: paths[1] }, { path: paths[2] }]);

    const durations = { [paths[0]]: withDuration(61_300), [paths[2]]: withDuration(61_000) };
    expect(getPairs(paths, { ...durations, [paths[1]]: withDuration(95_000) })).toEqual({ [paths[0]]: paths[2] });
    expect(getPairs(paths, { ...durations, [paths[1]]: withDuration(64_000) })).toEqual({ [paths[0]]: null });
  });

  test("a last timestamp is a lower bound, and does not select the recording that is closest to it", () => {
    const summaries = {
      "south.txt": { ...withDuration(100_000), isDurationImplied: true },
      "right.wav": withDuration(112_000),
    };
    const paths = ["left.wav", "right.wav", "south.txt"];
    expect(getPairs(paths, { ...summaries, "left.wav": withDuration(101_000) })).toEqual({
      "left.wav": null,
      "right.wav": null,
    });
    expect(getPairs(paths, { ...summaries, "left.wav": withDuration(60_000) })).toEqual({
      "left.wav": null,
      "right.wav": "south.txt",
    });
  });

  test("equal durations do not override different counters", () => {
    expect(getPairs(["3.wav", "7.txt"], { "3.wav": withDuration(9000), "7.txt": withDuration(9000) })).toEqual({
      "3.wav": null,
    });
  });
});

describe("random naming schemes", () => {
  const TOPICS = ["renewal", "refund", "lost_parcel"];
  const createScheme = (directories: string[], kinds: string[], extensions: string[]) =>
    fc.record({
      directory: fc.constantFrom("", ...directories),
      prefix: fc.constantFrom("", "call", "scenario", ...kinds),
      suffix: fc.constantFrom("", ...kinds),
      separator: fc.constantFrom("-", "_", " ", "."),
      padding: fc.integer({ min: 0, max: 4 }),
      hasTopic: fc.boolean(),
      hasDate: fc.boolean(),
      hasHash: fc.boolean(),
      extension: fc.constantFrom(...extensions),
    });
  const call = fc.record({
    counter: fc.integer({ min: 0, max: 120 }),
    topic: fc.constantFrom(...TOPICS),
    day: fc.integer({ min: 10, max: 12 }),
    hasRecording: fc.boolean(),
    hasLog: fc.boolean(),
  });
  const batch = fc.record({
    audioScheme: createScheme(["recordings/", "Audio Files/"], ["recording", "audio"], ["wav", "MP3"]),
    logScheme: createScheme(["transcripts/", "logs/"], ["transcript", "conversation"], ["txt", "md", "json"]),
    calls: fc.uniqueArray(call, { selector: ({ counter }) => counter, maxLength: 25, size: "max" }),
  });

  function formatPath(scheme, { counter, topic, day }) {
    const parts = [
      scheme.prefix,
      String(counter).padStart(scheme.padding, "0"),
      scheme.hasTopic && topic,
      scheme.hasHash && `e${(0x1000000 + counter * 7919).toString(16)}`,
      scheme.hasDate && `202701${day}`,
      scheme.suffix,
    ];
    return `${scheme.directory}${parts.filter(Boolean).join(scheme.separator)}.${scheme.extension}`;
  }

  test("give every true pair and no other, in any order of files", () => {
    return fc.assert(
      fc.property(batch, fc.gen(), ({ audioScheme, logScheme, calls }, generate) => {
        const files = calls.map((one) => [
          one.hasRecording ? formatPath(audioScheme, one) : null,
          one.hasLog ? formatPath(logScheme, one) : null,
        ]);
        const paths = files.flat().filter(Boolean);
        const expected = Object.fromEntries(files.filter(([recording]) => recording));
        expect(getPairs(paths)).toEqual(expected);
        expect(getPairs(generate(fc.shuffledSubarray, paths, { minLength: paths.length }))).toEqual(expected);
      }),
      { numRuns: 1000 },
    );
  });
});

test("pairs 20,000 files in near-linear time", () => {
  const expected = Array.from({ length: 10_000 }, (_, index) => [
    `recordings/bot5be1c9d7_call_${index}.mp3`,
    `transcripts/bot5be1c9d7_${index}_renewal_20270105.txt`,
  ]);
  const start = performance.now();
  const pairs = getPairs(expected.flat());
  // Comparing every recording with every log would take minutes.
  expect(performance.now() - start).toBeLessThan(10_000);
  expect(pairs).toEqual(Object.fromEntries(expected));
});
