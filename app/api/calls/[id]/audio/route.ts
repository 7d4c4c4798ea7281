import { getCallFilePath } from "@/lib/features/calls/files";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";
import { sendFile } from "@/lib/server/http/send-file";

export const GET = defineUserRoute("reviewer", (request, { params }: UserRouteContext<"id">) =>
  sendFile(request, getCallFilePath(requireCall(params.id), "playback.wav"), "audio/wav"),
);
