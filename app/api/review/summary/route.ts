import { queueFilterSchema } from "@/lib/features/review/filter";
import { getReviewQueueSummary } from "@/lib/features/review/queue";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

export const POST = defineUserRoute("reviewer", async (request, { user }) =>
  getReviewQueueSummary(queueFilterSchema.parse(await readRequestJson(request)), user.id),
);
