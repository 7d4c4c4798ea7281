import { applyWorkerReport } from "@/lib/features/operations/worker-leases";
import { defineTokenRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";
import { parseWorkerReport } from "@/lib/worker/protocol";

const MAX_REPORT_BYTES = 256 * 2 ** 20;

export const POST = defineTokenRoute<{ lease: string }>("worker", async (request, { params }) => {
  applyWorkerReport(params.lease, parseWorkerReport(await readRequestJson(request, MAX_REPORT_BYTES)));
});
