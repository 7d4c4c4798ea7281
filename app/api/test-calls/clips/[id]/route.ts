import { loadScenarioClipWav } from "@/lib/features/test-calls/clips";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { sendBytes } from "@/lib/server/http/send-file";

export const GET = defineUserRoute("manager", (request, { params }: UserRouteContext<"id">) =>
  sendBytes(request, loadScenarioClipWav(Number(params.id)), "audio/wav"),
);
