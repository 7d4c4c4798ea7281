import { loadClipForUser } from "@/lib/features/calibration/service/labeling";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { sendBytes } from "@/lib/server/http/send-file";

export const GET = defineUserRoute("reviewer", async (request, { params, user }: UserRouteContext<"item">) => {
  const side = request.nextUrl.searchParams.get("side") === "b" ? "b" : "a";
  return sendBytes(request, await loadClipForUser(params.item, side, user), "audio/wav");
});
