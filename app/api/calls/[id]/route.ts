import { requireCall } from "@/lib/features/calls/queries/calls";
import { loadCallView } from "@/lib/features/review/queries";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", (_request, { params }: UserRouteContext<"id">) =>
  loadCallView(requireCall(params.id)),
);
