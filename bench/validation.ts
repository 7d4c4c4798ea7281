import { readdirSync } from "node:fs";
import { join } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { buildReport } from "@/lib/eval/build-report";
import { DEFAULT_SETTINGS as settings } from "@/lib/eval/settings";
import { assignRoles } from "@/lib/eval/validation/roles";
import { assembleCall } from "@/lib/importers/assemble";
import { findCalls } from "@/lib/importers/find-calls";
import { evaluateWords } from "./support/words-accuracy";

const MAX_CALL_COUNT = 40;
const CHANNEL_OFFSET_MS = 2000;
const INPUT_FINDINGS = ["log-mismatch", "recording-truncated", "channel-offset"];

async function evaluateDirectory(directory: string) {
  const calls = [];
  for (const { files } of (await findCalls([directory], directory)).calls.slice(0, MAX_CALL_COUNT)) {
    const { name, audio, log } = await assembleCall(files, directory);
    if (!audio) continue;
    const { measurements } = await evaluateWords({ id: name, path: "", recording: await decodeRecording(audio), log });
    calls.push({ measurements, log });
  }
  return calls;
}

/** The measurements with `transform` applied to each speaker's speech, utterances and words. */
function transformSpans(measurements, transform) {
  const { signal, words, ...rest } = structuredClone(measurements);
  for (const ch of ["caller", "agent"]) {
    signal.speech[ch] = transform(signal.speech[ch], ch);
    words.transcript[ch] = transform(words.transcript[ch], ch).map((span) => ({
      ...span,
      words: transform(span.words, ch),
    }));
  }
  return { ...rest, signal, words };
}

function truncateMeasurements(measurements) {
  const duration_ms = Math.round(measurements.duration_ms / 2);
  const cutSpans = (spans) =>
    spans
      .filter(({ start_ms }) => start_ms < duration_ms)
      .map((span) => ({ ...span, end_ms: Math.min(duration_ms, span.end_ms) }));
  return { ...transformSpans(measurements, cutSpans), duration_ms };
}

function shiftCallerChannel(measurements) {
  const delay = (span) => ({
    ...span,
    start_ms: span.start_ms + CHANNEL_OFFSET_MS,
    end_ms: span.end_ms + CHANNEL_OFFSET_MS,
  });
  const delayed = transformSpans(measurements, (spans, ch) => (ch === "caller" ? spans.map(delay) : spans));
  return { ...delayed, duration_ms: measurements.duration_ms + CHANNEL_OFFSET_MS };
}

/** Whether the roles come out right in both channel orders. */
function hasCorrectRoles({ signal, words: { transcript } }, log): boolean {
  const swap = ({ caller, agent }) => ({ caller: agent, agent: caller });
  const findCallerChannel = (speech, transcript) =>
    assignRoles({ signal: { ...signal, speech, caller_channel: 0 }, transcript, log, alignment: {}, options: {} })
      ?.callerChannel;
  return (
    findCallerChannel(signal.speech, transcript) === 0 && findCallerChannel(swap(signal.speech), swap(transcript)) === 1
  );
}

const getHealthKinds = (measurements, log) =>
  buildReport({ callId: "call", measurements, log, settings }).health.map(({ kind }) => kind);

export default async function benchmarkValidation({ corpus }: { corpus?: string }): Promise<void> {
  if (!corpus) return console.log("Skipped: it needs the corpus.");
  const rows = {};
  for (const name of readdirSync(corpus).filter((entry) => ["agent-calls", "bank-calls"].includes(entry))) {
    const calls = await evaluateDirectory(join(corpus, name));
    const countCalls = (passes) => calls.filter(passes).length;
    rows[name] = {
      calls: calls.length,
      "roles, with log": countCalls(({ measurements, log }) => hasCorrectRoles(measurements, log)),
      "roles, no log": countCalls(({ measurements }) => hasCorrectRoles(measurements, null)),
      "false finding": countCalls(({ measurements, log }) =>
        getHealthKinds(measurements, log).some((kind) => INPUT_FINDINGS.includes(kind)),
      ),
      "another call's log": countCalls(({ measurements }, index) =>
        getHealthKinds(measurements, calls.at(index - 1).log).includes("log-mismatch"),
      ),
      "cut in half": countCalls(({ measurements, log }) =>
        getHealthKinds(truncateMeasurements(measurements), log).includes("recording-truncated"),
      ),
      "caller 2 s late": countCalls(({ measurements, log }) =>
        getHealthKinds(shiftCallerChannel(measurements), log).includes("channel-offset"),
      ),
    };
  }
  console.table(rows);
}
