import { type MetricAggregate, MetricAggregator } from "@/lib/eval/metrics/aggregator";
import { withTrustedJudges } from "@/lib/eval/metrics/call-metrics";
import { formatLimit, formatSampleSize, formatWithUnit } from "@/lib/eval/metrics/format";
import { METRICS } from "@/lib/eval/metrics/metrics";
import { appendMetricRow, createMetricTable } from "@/lib/eval/metrics/table";
import { createCalibrationCheck } from "@/lib/features/calibration/service/calibration-statuses";
import { loadMetricInputs } from "@/lib/features/evaluation/queries";
import { HOUR_MS } from "@/lib/features/trends/period";
import { type CachedCall, createAggregator, loadMetricStore, selectCalls } from "@/lib/features/trends/store";
import { runInBatches, runInTransaction } from "@/lib/server/db/transaction";
import { addAlertEvent, findAlert, listAlerts, updateAlert } from "./queries";
import { type AlertRule, buildAlertPath, computeNextAlertState, formatAlertTitle, formatAlertWindow } from "./rules";
import { alertWebhookSetting, postAlertTask } from "./webhook";

const CALLS_PER_BATCH = 250;

/** The metric store includes every judge, so this reloads `calls` with only the calibrated judges. */
async function loadCalibratedAggregator(calls: CachedCall[]): Promise<MetricAggregator> {
  const [table, isTrusted] = [createMetricTable(), createCalibrationCheck()];
  const rows: number[] = [];
  const batchStarts = Array.from(
    { length: Math.ceil(calls.length / CALLS_PER_BATCH) },
    (_, batchIndex) => batchIndex * CALLS_PER_BATCH,
  );
  await runInBatches(batchStarts, (start) => {
    const ids = calls.slice(start, start + CALLS_PER_BATCH).map(({ id }) => id);
    for (const { facts: metricInputs } of loadMetricInputs(ids))
      rows.push(appendMetricRow(table, withTrustedJudges(metricInputs, isTrusted)));
  });
  return new MetricAggregator(table, rows);
}

async function computeAlertMetric(
  { metric, tags, windowHours }: AlertRule,
  now: number,
): Promise<MetricAggregate | null> {
  const store = await loadMetricStore();
  const window = { from: now - windowHours * HOUR_MS, to: now + 1 };
  const calls = selectCalls(store.calls.values(), { origin: ["real"], tag: tags, ...window });
  return (METRICS[metric].judged ? await loadCalibratedAggregator(calls) : createAggregator(store, calls)).aggregate(
    metric,
  );
}

function recordAlertEvent(alert: AlertRule, aggregate: MetricAggregate): void {
  const { metric, limit } = alert;
  const summary = `${formatAlertTitle(alert)} is ${formatWithUnit(metric, aggregate.value)} over ${formatAlertWindow(alert)}`;
  const message = `${summary} (${formatSampleSize(metric, aggregate)}). It should be ${formatLimit(metric, limit)}.`;
  const delivery = alertWebhookSetting.get().url ? "waiting" : "no-webhook";
  const event = addAlertEvent({ message, path: buildAlertPath(alert), delivery });
  if (delivery === "waiting") postAlertTask.enqueue(event.id);
}

/** Evaluates each alert on real calls. An alert that starts firing is recorded and enqueued in one transaction. */
export async function checkAlerts(now = Date.now()): Promise<void> {
  for (const rule of listAlerts()) {
    const aggregate = await computeAlertMetric(rule, now);
    runInTransaction(() => {
      // Reload the row: a concurrent check may have updated it, or a user may have deleted it.
      const alert = findAlert(rule.id);
      if (!alert) return;
      const state = computeNextAlertState(alert, aggregate?.value ?? null, aggregate?.calls ?? 0, now);
      updateAlert(alert.id, state);
      if (aggregate && alert.firingSince === null && state.firingSince !== null) recordAlertEvent(alert, aggregate);
    });
  }
}
