import { requireCall } from "@/lib/features/calls/queries/calls";
import { loadJudgingView } from "@/lib/features/judges/views";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", (_request, { params }: UserRouteContext<"id">) =>
  loadJudgingView(requireCall(params.id)),
);
