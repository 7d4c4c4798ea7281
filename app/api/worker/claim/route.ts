import { z } from "zod";
import { buildAssignment } from "@/lib/features/operations/worker-leases";
import { defineTokenRoute } from "@/lib/server/auth/guard-route";
import { requireDiskSpace } from "@/lib/server/disk";
import { readRequestJson } from "@/lib/server/http/body";
import { claimJob, claimJobWhenReady, EVALUATE_JOB_KIND } from "@/lib/server/jobs/queue";
import { registerWorker } from "@/lib/server/jobs/workers";
import { workerIdentitySchema } from "@/lib/worker/protocol";

const LONG_POLL_TIMEOUT_MS = 20_000;

const claimSchema = z.object({ worker: workerIdentitySchema, job: z.int().optional() });

function claimNextJob(worker: string, requestSignal: AbortSignal) {
  const pollController = new AbortController();
  requestSignal.addEventListener("abort", () => pollController.abort());
  const timer = setTimeout(() => pollController.abort(), requestSignal.aborted ? 0 : LONG_POLL_TIMEOUT_MS);
  return claimJobWhenReady(EVALUATE_JOB_KIND, worker, pollController.signal).finally(() => clearTimeout(timer));
}

export const POST = defineTokenRoute("worker", async (request) => {
  const { worker, job: id } = claimSchema.parse(await readRequestJson(request));
  registerWorker(worker);
  // No job is leased while there is too little disk space for its derived files.
  requireDiskSpace();
  const job = id ? claimJob(EVALUATE_JOB_KIND, worker.name, id) : await claimNextJob(worker.name, request.signal);
  return job && buildAssignment(job);
});
