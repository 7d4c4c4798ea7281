import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildReport } from "@/lib/eval/build-report";
import type { CallLog } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { Measurements } from "@/lib/eval/measurements";
import type { Report } from "@/lib/eval/report";
import { DEFAULT_SETTINGS as settings } from "@/lib/eval/settings";
import { compareTexts } from "@/lib/eval/text/compare";
import { createSeededRandom } from "@/lib/stats/random";
import { type BenchCall, readCalls } from "./calls";

export type EvaluatedBenchCall = BenchCall & { measurements: Measurements; report: Report };

export async function evaluateWords(call: BenchCall, previous?: Measurements): Promise<EvaluatedBenchCall> {
  const { id: callId, recording, log } = call;
  const measurements = await measureCall({
    callId,
    recording,
    log,
    alignment: {},
    settings,
    layers: ["words"],
    previous,
  });
  if (!measurements.words) throw new Error(measurements.skipped.at(-1).reason);
  return { ...call, measurements, report: buildReport({ callId, measurements, log, settings }) };
}

export function joinEventText(events: { src: string; text?: string; generated?: string }[], src: string): string {
  return events.flatMap((event) => (event.src === src ? (event.text ?? event.generated) : [])).join(" ");
}

const DIGITS = "zero one two three four five six seven eight nine".split(" ");
const FIRST_NAMES = "david elizabeth james jennifer john linda mary michael patricia robert".split(" ");
const SURNAMES = "brown davis garcia johnson jones miller rodriguez smith williams wilson".split(" ");

/** Copies of a log, each with one of the caller's names or digits changed to another of its kind. */
function createCorruptedLogs(log: CallLog, random: () => number) {
  return log.events.flatMap((event, index) => {
    if (event.src !== "stt_live") return [];
    const words = event.text.split(" ");
    return words.flatMap((word, wordIndex) => {
      const others = [DIGITS, FIRST_NAMES, SURNAMES]
        .find((kind) => kind.includes(word))
        ?.filter((other) => other !== word);
      // In "a new one" it is no digit.
      if (!others || words[wordIndex - 1] === "new") return [];
      const text = words.with(wordIndex, others[Math.floor(random() * others.length)]).join(" ");
      const kind = DIGITS.includes(word) ? "digit" : "name";
      return { kind, index, log: { ...log, events: log.events.with(index, { ...event, text }) } };
    });
  });
}

const findMisheardFlags = ({ flags }: Report) => flags.filter(({ kind }) => kind === "misheard-entity");

export async function scoreRealCalls(calls: EvaluatedBenchCall[]): Promise<void> {
  const flags = calls.flatMap(({ report, log }) => {
    const { entities } = compareTexts(joinEventText(log.events, "reference"), "").reference;
    const isSaid = (text: string) => entities.some((entity) => compareTexts(entity.text, text).counts.errors === 0);
    return findMisheardFlags(report).map(({ evidence }) => isSaid(String(evidence.logged)));
  });
  console.log(
    `Entity flags on the logs as they are: ${flags.length}, of which the reference contradicts ${flags.filter(Boolean).length}`,
  );

  const rows = { name: { planted: 0, caught: 0 }, digit: { planted: 0, caught: 0 } };
  for (const call of calls) {
    for (const { kind, index, log } of createCorruptedLogs(call.log, createSeededRandom(call.id))) {
      const { report } = await evaluateWords({ ...call, log }, call.measurements);
      const line = report.events.find(({ id }) => id === `e${index}`);
      const caught = findMisheardFlags(report).some((flag) => flag.start_ms < line.end_ms && flag.end_ms > line.t_ms);
      rows[kind].planted++;
      rows[kind].caught += Number(caught);
    }
  }
  console.log("One word made wrong in a copy of the log");
  console.table(rows);
}

export async function scoreInterruptions(corpus: string): Promise<void> {
  const labels = JSON.parse(readFileSync(join(corpus, "vapi-barge-in.labels.json"), "utf8"));
  const clips = await readCalls(join(corpus, "vapi-barge-in"));
  let right = 0;
  for (const clip of clips) {
    const { caller_meant, caller_onset_ms } = labels[clip.id];
    const { overlaps } = (await evaluateWords(clip)).report;
    right += Number(
      overlaps.some(({ kind, start_ms }) => kind === caller_meant && Math.abs(start_ms - caller_onset_ms) <= 500),
    );
  }
  console.log(`Real interruptions found and rightly named, with words: ${right} of ${clips.length}\n`);
}

/** The same calls under logs of the kinds that platforms really write. */
const LOGS: Record<string, (log: CallLog, random: () => number) => CallLog> = {
  "as given": (log) => log,
  "stamps up to 2 s out": (log, random) => ({
    ...log,
    events: log.events.map((event) => ({ ...event, t_ms: Math.round(event.t_ms + (random() - 0.5) * 4000) })),
  }),
  "no times": (log) => ({ ...log, events: log.events.map(({ t_ms, end_ms, ...event }) => event) }),
};

export async function scoreComposed(calls: EvaluatedBenchCall[], corpus: string, scratch: string): Promise<void> {
  const table = {};
  for (const [name, change] of Object.entries(LOGS)) {
    const reports = [];
    for (const call of calls) {
      const log = change(call.log, createSeededRandom(call.id));
      reports.push((log === call.log ? call : await evaluateWords({ ...call, log }, call.measurements)).report);
    }
    const path = join(scratch, "reports.jsonl");
    writeFileSync(path, reports.map((report) => JSON.stringify(report)).join("\n"));
    const command = [join(corpus, "../tools/score.mjs"), join(corpus, "composed.truth.json"), path, "--json"];
    const { kinds } = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
    for (const kind of Object.keys(kinds).filter((other) => FLAG_KINDS[other].layer === "words")) {
      const { found, faults, false_flags } = kinds[kind];
      table[kind] = { ...table[kind], [name]: `${found} of ${faults}, ${false_flags} false` };
    }
  }
  console.log("Composed calls");
  console.table(table);
}
