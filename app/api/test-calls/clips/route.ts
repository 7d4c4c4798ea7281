import { addScenarioClip, MAX_CLIP_BYTES } from "@/lib/features/test-calls/clips";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { streamRequestBody } from "@/lib/server/http/body";

export const POST = defineUserRoute("manager", (request) =>
  addScenarioClip(streamRequestBody(request, MAX_CLIP_BYTES)),
);
