import { readdirSync, readFileSync } from "node:fs";
import { getSpanSamples } from "@/lib/eval/audio/channels";
import { decodeRecording } from "@/lib/eval/audio/decode";
import type { Recording } from "@/lib/eval/audio/types";
import { buildReport } from "@/lib/eval/build-report";
import { type CallLog, callLogSchema } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import { estimateJudgingCost, planRequests } from "@/lib/eval/judges/estimate";
import { JUDGE_LABELS } from "@/lib/eval/judges/names";
import { runRules } from "@/lib/eval/judges/rules/run";
import { rulesSchema } from "@/lib/eval/judges/settings";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { DEFAULT_PRICES, formatUsd } from "@/lib/providers/prices";

const CALL_MS = 300_000;
const RATE = 16_000;

/** The wideband sample calls end to end, with their logs, cut at five minutes. */
async function buildFiveMinuteCall(): Promise<{ recording: Recording; log: CallLog }> {
  const channels = [0, 1].map(() => ({ samples: new Int16Array((CALL_MS * RATE) / 1000) }));
  const events: CallLog["events"] = [];
  let at = 0;
  for (const file of readdirSync("samples").filter((name) => name.endsWith(".ogg"))) {
    if (at >= CALL_MS) break;
    const sample = await decodeRecording({ path: `samples/${file}` });
    if (sample.sampleRate !== RATE) continue;
    const fitting = { start_ms: 0, end_ms: CALL_MS - at };
    for (const [index, { samples }] of channels.entries())
      samples.set(getSpanSamples(sample, index, fitting), (at * RATE) / 1000);
    const log = callLogSchema.parse(JSON.parse(readFileSync(`samples/${file.replace(".ogg", ".json")}`, "utf8")));
    const said = log.events.filter(({ src, t_ms = 0 }) => src !== "reference" && t_ms < fitting.end_ms);
    events.push(...said.map((event) => ({ ...event, t_ms: at + (event.t_ms ?? 0), end_ms: undefined })));
    at += sample.duration_ms;
  }
  if (at < CALL_MS) throw new Error("The samples do not fill five minutes.");
  const format = { codec: "pcm_s16le", sample_rate: RATE, channels: 2 };
  return { recording: { format, duration_ms: CALL_MS, sampleRate: RATE, channels }, log: { tags: {}, events } };
}

export default async function benchmarkJudges(): Promise<void> {
  const { recording, log } = await buildFiveMinuteCall();
  const call = { callId: "five-minutes", log, settings: DEFAULT_SETTINGS };
  const measurements = await measureCall({ ...call, recording, alignment: {}, layers: ["signal"] });
  const report = buildReport({ ...call, measurements });
  const planned = planRequests(report, DEFAULT_SETTINGS.judges.plan, call.callId);

  const rows = [...Object.entries(JUDGE_LABELS), ["all", "All three"]].map(([judge, label]) => {
    const requests = planned.filter((request) => judge === "all" || request.judge === judge);
    const total = (kind: "text_in" | "audio_in" | "out") =>
      Math.round(requests.reduce((sum, { tokens }) => sum + tokens[kind], 0));
    const costs = DEFAULT_PRICES.map((price) => [
      price.model,
      formatUsd(estimateJudgingCost(requests, { text: price, audio: price }).costUsd),
    ]);
    const tokens = { "text in": total("text_in"), "audio in": total("audio_in"), out: total("out") };
    return { judge: label, requests: requests.length, ...tokens, ...Object.fromEntries(costs) };
  });
  console.log("Estimated cost of judging a flagged 5-minute call");
  console.table(rows);

  const phrases = Array.from({ length: 20 }, (_, index) => ({
    id: `r${index}`,
    name: "Rule",
    kind: index % 2 ? "required" : "forbidden",
    phrases: [`this call is recorded for ${index} days`],
  }));
  const rules = rulesSchema.parse({ phrases });
  const runs = 50;
  const before = process.cpuUsage();
  for (let run = 0; run < runs; run++) runRules(report.events, measurements, rules);
  const { user, system } = process.cpuUsage(before);
  console.log(`The default rules and 20 phrase rules: ${((user + system) / 1000 / runs).toFixed(1)} ms of CPU a call`);
}
