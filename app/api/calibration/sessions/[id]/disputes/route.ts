import { listItemsToAdjudicate } from "@/lib/features/calibration/service/labeling";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("manager", (_request, { params, user }: UserRouteContext<"id">) =>
  listItemsToAdjudicate(Number(params.id), user),
);
