import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import type { Recording } from "@/lib/eval/audio/types";
import type { CallLog } from "@/lib/eval/call-log";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { Measurements } from "@/lib/eval/measurements";
import { interpretSignal } from "@/lib/eval/signal/interpret";
import { toRecordingClock } from "@/lib/eval/signal/log-times";
import { measureSignal } from "@/lib/eval/signal/measure";
import { DEFAULT_THRESHOLDS } from "@/lib/eval/thresholds";
import { encodeAudio, LOSSY, WAV_48K } from "@/test/support/encode-audio";
import { type BenchCall, readCalls } from "./calls";

async function evaluateSignal(recording: Recording, log: CallLog | null, previous?: Measurements) {
  const signal = await measureSignal({ recording, log, alignment: {}, previous });
  const measurements = { audio: recording.format, duration_ms: recording.duration_ms, signal, skipped: [] };
  return { ...interpretSignal({ measurements, log, thresholds: DEFAULT_THRESHOLDS }), measurements };
}

type Evaluated = BenchCall & { found: Awaited<ReturnType<typeof evaluateSignal>> };

async function evaluateDirectory(directory: string): Promise<Evaluated[]> {
  const evaluated = [];
  for (const call of await readCalls(directory))
    evaluated.push({ ...call, found: await evaluateSignal(call.recording, call.log) });
  return evaluated;
}

const summarizeFlags = ({ flags }: Evaluated["found"]) =>
  flags.map(({ kind, start_ms }) => `${kind} ${start_ms}`).join();

export async function benchmarkSignalAccuracy(corpus: string, scratch: string): Promise<void> {
  const composed = await evaluateDirectory(join(corpus, "composed"));
  const real = await evaluateDirectory(join(corpus, "harper-valley"));
  const clips = await evaluateDirectory(join(corpus, "vapi-barge-in"));
  scoreComposed(composed, corpus, scratch);
  scoreClips(clips, corpus);
  const all = [...composed, ...real, ...clips];
  console.log(
    `Sound recordings with a health finding: ${all.filter(({ found }) => found.health.length > 0).length} of ${all.length}`,
  );
  await scoreHealth([...composed, ...real]);
  await scoreEncodings([...composed, ...real], scratch);
}

function scoreComposed(calls: Evaluated[], corpus: string, scratch: string): void {
  const reports = join(scratch, "reports.jsonl");
  writeFileSync(reports, calls.map(({ id, found }) => JSON.stringify({ call_id: id, ...found })).join("\n"));
  const command = [join(corpus, "../tools/score.mjs"), join(corpus, "composed.truth.json"), reports, "--json"];
  const { kinds, gaps } = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  console.log("Composed calls");
  console.table(Object.fromEntries(Object.entries(kinds).filter(([kind]) => FLAG_KINDS[kind].layer === "signal")));
  console.table({ "response gaps": gaps });
}

function scoreClips(clips: Evaluated[], corpus: string): void {
  const labels = JSON.parse(readFileSync(join(corpus, "vapi-barge-in.labels.json"), "utf8"));
  const rows = ["barge-in", "backchannel"].map((meant) => {
    const ofKind = clips.filter(({ id }) => labels[id].caller_meant === meant);
    const right = ofKind.filter(({ id, found }) =>
      found.overlaps.some(
        ({ kind, start_ms }) => kind === meant && Math.abs(start_ms - labels[id].caller_onset_ms) <= 500,
      ),
    );
    return { "caller meant": meant, clips: ofKind.length, "found and rightly named": right.length };
  });
  console.log("Real interruptions, from the signal alone");
  console.table(rows);
}

async function scoreHealth(calls: Evaluated[]): Promise<void> {
  const withClock = (offset_ms: number, rate: number) => (call: Evaluated) =>
    evaluateSignal(
      call.recording,
      call.log && toRecordingClock(call.log, { offset_ms, rate }),
      call.found.measurements,
    );
  const copies = {
    "swapped-channels": ({ recording, log }: Evaluated) =>
      evaluateSignal({ ...recording, channels: recording.channels.toReversed() }, log),
    "clock-offset": withClock(3000, 1),
    "clock-drift": withClock(0, 1.05),
  };
  const rows = [];
  for (const [kind, copyOf] of Object.entries(copies)) {
    const row = { copy: kind, calls: calls.length, "named, alone": 0, "same flags": 0 };
    for (const call of calls) {
      const copy = await copyOf(call);
      row["named, alone"] += Number(copy.health.map((finding) => finding.kind).join() === kind);
      row["same flags"] += Number(summarizeFlags(copy) === summarizeFlags(call.found));
    }
    rows.push(row);
  }
  console.table(rows);
}

async function scoreEncodings(calls: Evaluated[], scratch: string): Promise<void> {
  const rows = [];
  for (const [name, encoding] of Object.entries({ ...LOSSY, "48 kHz": WAV_48K })) {
    const moves = [];
    for (const { path, log, found } of calls) {
      const copy = await evaluateSignal(
        await decodeRecording({ path: encodeAudio(path, join(scratch, "copy"), encoding) }),
        log,
      );
      for (const { start_ms, end_ms } of found.response_gaps) {
        const distances = copy.response_gaps.map((gap) =>
          Math.max(Math.abs(gap.start_ms - start_ms), Math.abs(gap.end_ms - end_ms)),
        );
        moves.push(Math.min(...distances));
      }
    }
    const within = moves.filter((ms) => ms <= 30).length;
    rows.push({ "re-encoded as": name, gaps: moves.length, "within 30 ms": within, "worst, ms": Math.max(...moves) });
  }
  console.table(rows);
}
