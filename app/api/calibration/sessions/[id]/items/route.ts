import { listItemsToLabel } from "@/lib/features/calibration/service/labeling";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", (_request, { params, user }: UserRouteContext<"id">) =>
  listItemsToLabel(Number(params.id), user),
);
