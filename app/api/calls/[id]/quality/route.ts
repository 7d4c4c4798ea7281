import { requireCall } from "@/lib/features/calls/queries/calls";
import { computeQualityRanks } from "@/lib/features/calls/queries/quality";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", (_request, { params }: UserRouteContext<"id">) =>
  computeQualityRanks(requireCall(params.id)),
);
