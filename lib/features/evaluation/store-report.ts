import { buildReport } from "@/lib/eval/build-report";
import type { Measurements } from "@/lib/eval/measurements";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import type { Report } from "@/lib/eval/report";
import { isRoleQuestion, isWithholdingFinding } from "@/lib/eval/validation/withhold";
import {
  getCallLog,
  getCallMeasurements,
  requireCall,
  saveEvaluation,
  updateCall,
} from "@/lib/features/calls/queries/calls";
import { syncFlags } from "@/lib/features/calls/queries/flags";
import { indexCall } from "@/lib/features/calls/queries/search";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { runInTransaction } from "@/lib/server/db/transaction";
import { loadEvalSettings } from "./eval-settings";
import { saveCallMetrics } from "./queries";

/**
 * Stores `measurements`, the report built from them with the current settings, and everything derived from that report.
 */
export function storeMeasurements(callId: number, measurements: Measurements): Report {
  const call = requireCall(callId);
  const settings = loadEvalSettings(getCallTags(callId).agent);
  const log = getCallLog(callId);
  const report = buildReport({ callId: call.name, measurements, log, settings });
  const gaps = report.signal.response_gap_ms;

  runInTransaction(() => {
    saveEvaluation(callId, measurements, report);
    updateCall(callId, {
      revision: call.revision + 1,
      partial: measurements.skipped.length > 0 || !report.separate_speakers || report.health.some(isWithholdingFinding),
      rolesUnconfirmed: report.health.some(isRoleQuestion),
      durationMs: report.duration_ms,
      gapP50Ms: gaps && Math.round(gaps.p50),
      gapP95Ms: gaps && Math.round(gaps.p95),
      quality: measurements.quality ? report.quality : null,
    });
    syncFlags(callId, report.flags);
    saveCallMetrics(callId, computeCallMetrics(report, log));
    indexCall(callId, call.name, report.events);
  });
  return report;
}

/** Applies the current thresholds and rules to a call's stored measurements. No model runs. */
export function reflagCall(callId: number): void {
  const measurements = getCallMeasurements(callId);
  if (measurements) storeMeasurements(callId, measurements);
}
