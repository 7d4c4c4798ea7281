import { receiveWebhook } from "@/lib/features/ingestion/webhooks/receive";
import { definePublicRoute } from "@/lib/server/auth/guard-route";

export const POST = definePublicRoute<{ hook: string }>(async (request, { params }) => {
  await receiveWebhook(params.hook, request);
  return { received: true };
});
