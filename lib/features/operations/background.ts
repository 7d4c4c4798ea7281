import { checkAlerts } from "@/lib/features/alerts/check";
import { postAlertTask } from "@/lib/features/alerts/webhook";
import { removeOrphanedDirectories } from "@/lib/features/calls/orphans";
import { reflagTask } from "@/lib/features/evaluation/jobs";
import { deleteExpiredDeliveries } from "@/lib/features/ingestion/queries/sources";
import { fetchRecordingTask } from "@/lib/features/ingestion/webhooks/fetch-recording";
import { judgeTask } from "@/lib/features/judges/task";
import { deleteExpiredScenarioClips } from "@/lib/features/test-calls/clips";
import { ingestAbandonedRecordings } from "@/lib/features/test-calls/recordings";
import { scenarioTask } from "@/lib/features/test-calls/run-task";
import { loadMetricStore } from "@/lib/features/trends/store";
import { deleteExpiredUpgradeCopies } from "@/lib/server/db/migrate";
import { requeueExpiredJobs } from "@/lib/server/jobs/queue";
import { deleteExpiredStagingFiles } from "@/lib/server/staging";
import { runPeriodically } from "@/lib/shared/timers";
import { applyRetention } from "./retention";

const MINUTE_MS = 60_000;

const QUEUED_TASKS = [fetchRecordingTask, reflagTask, judgeTask, scenarioTask, postAlertTask];

const PERIODIC_TASKS: { intervalMs: number; run: () => unknown }[] = [
  { intervalMs: 5000, run: requeueExpiredJobs },
  { intervalMs: 60 * MINUTE_MS, run: deleteExpiredStagingFiles },
  { intervalMs: MINUTE_MS, run: removeOrphanedDirectories },
  { intervalMs: 60 * MINUTE_MS, run: deleteExpiredUpgradeCopies },
  { intervalMs: 60 * MINUTE_MS, run: applyRetention },
  { intervalMs: 60 * MINUTE_MS, run: deleteExpiredDeliveries },
  { intervalMs: 60 * MINUTE_MS, run: deleteExpiredScenarioClips },
  // This also warms the metrics store after a start or a bulk change, so the first Trends request does not wait.
  { intervalMs: MINUTE_MS, run: () => loadMetricStore().then(() => checkAlerts()) },
  { intervalMs: 10_000, run: ingestAbandonedRecordings },
];

/** Runs all job consumers and periodic tasks. Resolves when `signal` has aborted and they have stopped. */
export async function runBackgroundWork(signal: AbortSignal): Promise<void> {
  await Promise.all([
    ...QUEUED_TASKS.map((task) => task.serve(signal)),
    ...PERIODIC_TASKS.map(({ run, intervalMs }) => runPeriodically(run, intervalMs, signal)),
  ]);
}
