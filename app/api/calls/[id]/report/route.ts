import { getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", (_request, { params }: UserRouteContext<"id">) =>
  getCallReport(requireCall(params.id).id),
);
