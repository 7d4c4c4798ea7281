import { queueRequestSchema, reserveNextClips } from "@/lib/features/review/queue";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

export const POST = defineUserRoute("reviewer", async (request, { user }) =>
  reserveNextClips(queueRequestSchema.parse(await readRequestJson(request)), user.id),
);
