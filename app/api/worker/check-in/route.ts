import { defineTokenRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";
import { getRedisFeed } from "@/lib/server/jobs/redis-status";
import { registerWorker } from "@/lib/server/jobs/workers";
import { type RegistrationResponse, workerIdentitySchema } from "@/lib/worker/protocol";

export const POST = defineTokenRoute("worker", async (request): Promise<RegistrationResponse> => {
  registerWorker(workerIdentitySchema.parse(await readRequestJson(request)));
  return { queue: getRedisFeed()?.queue ?? null };
});
