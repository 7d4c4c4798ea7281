import { existsSync, openAsBlob } from "node:fs";
import { makeZip } from "client-zip";
import { stringify } from "yaml";
import type { z } from "zod";
import { LAYERS, LOCAL_LAYERS } from "@/lib/eval/layers";
import { getFlagJudge } from "@/lib/eval/metrics/call-metrics";
import { toRecordingClock } from "@/lib/eval/signal/log-times";
import { DEFAULT_THRESHOLDS, THRESHOLD_NAMES } from "@/lib/eval/thresholds";
import { listJudgeCalibrationStatuses } from "@/lib/features/calibration/service/calibration-statuses";
import { getCallFilePath } from "@/lib/features/calls/files";
import { getCallLog, getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { loadEvalSettings } from "@/lib/features/evaluation/eval-settings";
import { toSlug } from "@/lib/features/test-calls/live/test-log";
import { getPublicUrl } from "@/lib/server/public-url";
import { InputError } from "@/lib/shared/errors";
import { toCsv } from "@/lib/shared/text/csv";
import { maskLongNumbers } from "@/lib/shared/text/mask";
import { GATE_FILE, type gateConfigSchema } from "./gate/config";
import { listSuiteCases, type SuiteCase } from "./queries";

const getExportName = ({ callName, flag }: SuiteCase) => `${toSlug(callName).slice(0, 60)}-${flag.callId}`;

/** Includes the dashboard's settings, so that the gate raises the same flags. */
function buildGateConfig(cases: SuiteCase[]): z.input<typeof gateConfigSchema> {
  const agents = new Set(cases.map(({ flag }) => getCallTags(flag.callId).agent));
  const { thresholds, words, judges } = loadEvalSettings(agents.size === 1 ? [...agents][0] : undefined);
  const changedThresholds = THRESHOLD_NAMES.filter((name) => thresholds[name] !== DEFAULT_THRESHOLDS[name]);
  return {
    expect: cases.map((entry) => {
      const { callId, kind, subject, start_ms, end_ms, message } = entry.flag;
      const at = { start_ms, end_ms, recording_ms: requireCall(callId).durationMs ?? 0 };
      const note = maskLongNumbers(message);
      return { call: getExportName(entry), kind, subject: subject ?? undefined, must_be: "fixed", at, note };
    }),
    layers: [
      ...(cases.some(({ flag }) => getFlagJudge({ ...flag, subject: flag.subject ?? "" })) ? LAYERS : LOCAL_LAYERS),
    ],
    thresholds: Object.fromEntries(changedThresholds.map((name) => [name, thresholds[name]])),
    key_terms: words.key_terms,
    rules: judges.rules,
    calibrated_judges: listJudgeCalibrationStatuses().flatMap(({ state, judge, version }) =>
      state === "calibrated" ? { judge, version } : [],
    ),
  };
}

/** Streams a zip for `hearsay gate`: each call's recording and log, and a config that lists the failures to fix. */
export function streamSuiteArchive(suite: string): ReadableStream<Uint8Array> {
  const cases = listSuiteCases(suite).filter(({ flag }) => flag.verdict === "confirmed");
  if (cases.length === 0) throw new InputError(`The suite "${suite}" has no confirmed failure.`, 404);
  const calls = [...Map.groupBy(cases, getExportName)].flatMap(([name, [first]]) => {
    if (!first) return [];
    const call = requireCall(first.flag.callId);
    const audio = getCallFilePath(call, "playback.wav");
    if (!existsSync(audio))
      throw new InputError(`The recording of ${call.name} is missing. Remove the call from the suite "${suite}".`, 409);
    return { id: call.id, name, audio };
  });
  const directory = toSlug(suite);
  const config = stringify(buildGateConfig(cases));

  async function* generateFiles() {
    yield { name: `${directory}/${GATE_FILE}`, input: config };
    for (const { id, name, audio } of calls) {
      yield { name: `${directory}/${name}.wav`, input: await openAsBlob(audio) };
      const [log, report] = [getCallLog(id), getCallReport(id)];
      if (!log || !report) continue;
      // playback.wav has the caller on channel 0. Drop `scenario`, which the gate would prefer to `call_id` as the
      // name.
      const { scenario: _, ...tags } = log.tags;
      const alignedLog = { ...toRecordingClock(log, report.clock), call_id: name, caller_channel: 0, tags };
      yield { name: `${directory}/${name}.json`, input: `${JSON.stringify(alignedLog, null, 2)}\n` };
    }
  }
  return makeZip(generateFiles());
}

export function buildSuiteCsv(suite: string): string {
  return toCsv(
    ["call", "kind", "start_ms", "end_ms", "verdict", "finding", "link"],
    listSuiteCases(suite).map(({ callName, flag: { id, callId, kind, start_ms, end_ms, verdict, message } }) => [
      ...[callName, kind, start_ms, end_ms, verdict, message],
      getPublicUrl(`/calls/${callId}?flag=${id}`),
    ]),
    { unmasked: ["link"] },
  );
}
