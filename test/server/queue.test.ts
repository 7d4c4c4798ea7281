import { afterEach, expect, test, vi } from "vitest";
import { findCall, getCallMeasurements } from "@/lib/features/calls/queries/calls";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import { retryFailedJobs } from "@/lib/features/operations/jobs";
import { applyWorkerReport } from "@/lib/features/operations/worker-leases";
import {
  claimJob,
  completeJob,
  EVALUATE_JOB_KIND,
  failJob,
  LOCAL_WORKER_NAME,
  PRIORITY,
  recoverJobs,
  renewLease,
  requeueExpiredJobs,
} from "@/lib/server/jobs/queue";
import { createSeededRandom } from "@/lib/stats/random";
import { LEASE_MS } from "@/lib/worker/protocol";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";

setupDataDirectory();
afterEach(() => vi.useRealTimers());

const advanceClock = (ms: number) => vi.setSystemTime(Date.now() + ms);

function enqueueCall(priority = PRIORITY.api) {
  const { id } = addCall();
  queueEvaluation(id, priority);
  return id;
}

test("claims jobs by priority, then in insertion order", () => {
  const [first, second, urgent] = [
    enqueueCall(PRIORITY.bulk),
    enqueueCall(PRIORITY.bulk),
    enqueueCall(PRIORITY.person),
  ];
  const order = Array.from({ length: 4 }, () => claimJob(EVALUATE_JOB_KIND, "w")?.callId);
  expect(order).toEqual([urgent, first, second, undefined]);
});

test("reassigns a job whose lease expired and rejects reports on the old lease", () => {
  const id = enqueueCall();
  const expiredJob = claimJob(EVALUATE_JOB_KIND, "silent");
  advanceClock(LEASE_MS + 1);
  requeueExpiredJobs();
  const reassignedJob = claimJob(EVALUATE_JOB_KIND, "next");

  expect(reassignedJob.callId).toBe(id);
  expect(() => applyWorkerReport(expiredJob.lease, { type: "failed", message: "late", retry: false })).toThrow(/lease/);
  completeJob(expiredJob);
  failJob(expiredJob, "late");
  expect(renewLease(reassignedJob.lease)).toBeDefined();
  expect(findCall(id).status).toBe("running");
});

test("does not requeue a job whose lease is renewed", () => {
  enqueueCall();
  const { lease } = claimJob(EVALUATE_JOB_KIND, "w");
  for (let renewalIndex = 0; renewalIndex < 5; renewalIndex++) {
    advanceClock(LEASE_MS / 2);
    requeueExpiredJobs();
    expect(renewLease(lease)).toBeDefined();
  }
});

test("attempts a retryable failure three times with backoff, then fails the call with its message", () => {
  const id = enqueueCall();
  for (let attempt = 0; attempt < 3; attempt++) {
    applyWorkerReport(claimJob(EVALUATE_JOB_KIND, "w").lease, { type: "failed", message: "It crashed.", retry: true });
    expect(claimJob(EVALUATE_JOB_KIND, "w")).toBeUndefined();
    advanceClock(60_000);
  }
  expect(claimJob(EVALUATE_JOB_KIND, "w")).toBeUndefined();
  expect(findCall(id)).toMatchObject({ status: "failed", statusMessage: "It crashed." });
});

test("does not retry a non-retryable failure", () => {
  const id = enqueueCall();
  applyWorkerReport(claimJob(EVALUATE_JOB_KIND, "w").lease, { type: "failed", message: "Not audio.", retry: false });
  expect(findCall(id).status).toBe("failed");
});

test("ends the running lease when its call is enqueued again", () => {
  const id = enqueueCall();
  const stale = claimJob(EVALUATE_JOB_KIND, "w");
  queueEvaluation(id, PRIORITY.person);
  expect(renewLease(stale.lease)).toBeUndefined();
  expect(claimJob(EVALUATE_JOB_KIND, "w").callId).toBe(id);
  expect(claimJob(EVALUATE_JOB_KIND, "w")).toBeUndefined();
});

test("keeps the more urgent priority when a call is enqueued again", () => {
  const [other, id] = [enqueueCall(PRIORITY.api), enqueueCall(PRIORITY.person)];
  queueEvaluation(id, PRIORITY.bulk);
  expect([claimJob(EVALUATE_JOB_KIND, "w").callId, claimJob(EVALUATE_JOB_KIND, "w").callId]).toEqual([id, other]);
});

test("claims a job once when its message is delivered twice", () => {
  enqueueCall();
  const { id } = claimJob(EVALUATE_JOB_KIND, "first");
  enqueueCall();
  expect(claimJob(EVALUATE_JOB_KIND, "second", id)).toBeUndefined();
});

test("backs off an interrupted job, fails it after 10 interruptions and allows a retry", async () => {
  const id = enqueueCall();
  const kill = () =>
    applyWorkerReport(claimJob(EVALUATE_JOB_KIND, "w").lease, { type: "interrupted", message: "Killed." });
  kill();
  kill();
  const other = enqueueCall();
  const otherJob = claimJob(EVALUATE_JOB_KIND, "w");
  expect(otherJob.callId).toBe(other);
  completeJob(otherJob);
  for (let interruptionCount = 2; interruptionCount < 10; interruptionCount++) {
    advanceClock(3_600_000);
    kill();
  }
  expect(findCall(id)).toMatchObject({ status: "failed", statusMessage: "Interrupted 10 times. Killed." });

  expect(await retryFailedJobs()).toBe(1);
  expect(findCall(id)).toMatchObject({ status: "queued", statusMessage: null });
  expect(claimJob(EVALUATE_JOB_KIND, "w")).toMatchObject({ callId: id, attempts: 1 });
});

test("requeues the server's own jobs and renews remote leases after a restart", () => {
  const [own] = [enqueueCall(), enqueueCall()];
  claimJob(EVALUATE_JOB_KIND, LOCAL_WORKER_NAME);
  const remote = claimJob(EVALUATE_JOB_KIND, "elsewhere");
  advanceClock(10 * LEASE_MS);
  recoverJobs();
  requeueExpiredJobs();
  expect(claimJob(EVALUATE_JOB_KIND, "w").callId).toBe(own);
  expect(renewLease(remote.lease)).toBeDefined();
});

test("preserves judge results across worker reports and applies the final report once", () => {
  const { measurements, log } = createSyntheticCall(createSeededRandom("judged"));
  const usage = { input_tokens: 900, output_tokens: 40, cost_usd: 0.01 };
  const judges = { ...usage, verdicts: [], comparisons: [], voice_audit: null, not_judged: [] };
  const id = storeSynthetic({ measurements: { ...measurements, judges }, log });
  queueEvaluation(id, PRIORITY.api);
  const { lease } = claimJob(EVALUATE_JOB_KIND, "w");
  const { revision } = findCall(id);

  for (const report of [{ type: "layer", layer: "signal" }, { type: "done" }]) {
    applyWorkerReport(lease, { ...report, measurements });
    expect(getCallMeasurements(id).judges).toEqual(judges);
  }
  expect(() => applyWorkerReport(lease, { type: "done", measurements })).toThrow(/lease/);
  expect(findCall(id)).toMatchObject({ status: "done", revision: revision + 2 });
});
