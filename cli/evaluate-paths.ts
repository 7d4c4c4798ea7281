import { decodeRecording } from "@/lib/eval/audio/decode";
import type { AudioSource } from "@/lib/eval/audio/types";
import { buildReport } from "@/lib/eval/build-report";
import type { CallLog } from "@/lib/eval/call-log";
import { measureCall } from "@/lib/eval/evaluate";
import type { Layer } from "@/lib/eval/layers";
import type { Report } from "@/lib/eval/report";
import { DEFAULT_SETTINGS, type EvalSettings } from "@/lib/eval/settings";
import { getErrorMessage } from "@/lib/shared/errors";
import { getImportOptions, type ImportFlags } from "./import-options";
import { printDiagnostic } from "./output";
import { readCallsAtPaths, reportInputError } from "./read-calls";

export interface EvaluateOptions extends ImportFlags {
  layers: readonly Layer[];
  settings?: EvalSettings;
  /** A log to use in place of the one that pairs by name. */
  log?: string;
  callerChannel?: number;
  /** A recording of the agent at its best, for the judges. */
  reference?: string;
}

export interface EvaluatedCall {
  path: string;
  report: Report;
  log: CallLog | null;
}

/** Finds, pairs and evaluates the calls at these paths. One that cannot be read is reported, and the rest go on. */
export async function* evaluatePaths(paths: string[], options: EvaluateOptions): AsyncGenerator<EvaluatedCall> {
  const evaluate = await createEvaluator(options);
  for await (const { path, name, audio, log } of readCallsAtPaths(paths, {
    ...getImportOptions(options),
    log: options.log,
  })) {
    try {
      if (audio) yield { path, log, report: await evaluate(log?.call_id ?? name, audio, log) };
    } catch (error) {
      reportInputError(`${path}: ${getErrorMessage(error)}`);
    }
  }
}

async function createEvaluator({ layers, callerChannel, reference, settings = DEFAULT_SETTINGS }: EvaluateOptions) {
  const judge = layers.includes("judges")
    ? await (await import("@/lib/eval/judges/from-environment")).createJudgeFromEnvironment({
        referencePath: reference,
      })
    : undefined;

  return async (callId: string, audio: AudioSource, log: CallLog | null): Promise<Report> => {
    const recording = await decodeRecording(audio);
    const alignment = { caller_channel: callerChannel };
    const measurements = await measureCall({
      callId,
      recording,
      log,
      alignment,
      settings,
      layers,
      onProgress: printDiagnostic,
    });
    const report = buildReport({ callId, measurements, log, settings });
    if (!judge) return report;
    measurements.judges = await judge({ report, recording, tags: log?.tags ?? {}, settings });
    return buildReport({ callId, measurements, log, settings });
  };
}
