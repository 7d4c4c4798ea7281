import { readFileSync } from "node:fs";
import { getSpanSamples } from "@/lib/eval/audio/channels";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { buildReport } from "@/lib/eval/build-report";
import { callLogSchema } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import { judgeSettingsSchema } from "@/lib/eval/judges/settings";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { getSamplePaths } from "../support/server";

export const createJudgeSettings = (judges = {}) => ({
  ...DEFAULT_SETTINGS,
  judges: judgeSettingsSchema.parse(judges),
});

/** A sample call through the real pipeline. */
export async function evaluateSample(callId: string, layers = ["signal"]) {
  const paths = getSamplePaths(callId);
  const recording = await decodeRecording({ path: paths.audio });
  const log = callLogSchema.parse(JSON.parse(readFileSync(paths.log, "utf8")));
  const measurements = await measureCall({ callId, recording, log, layers, alignment: {}, settings: DEFAULT_SETTINGS });
  const reportWith = (changes = {}) =>
    buildReport({ callId, measurements, log, settings: DEFAULT_SETTINGS, ...changes });
  const readClip = async (span) => ({ samples: getSpanSamples(recording, 1, span), sampleRate: recording.sampleRate });
  return { callId, recording, log, measurements, report: reportWith(), reportWith, readClip };
}

export type SampleCall = Awaited<ReturnType<typeof evaluateSample>>;
