import { callFile } from "@/lib/features/calls/files";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { userRoute } from "@/lib/server/auth/guard-route";
import { sendFile } from "@/lib/server/http/send-file";

export const GET = userRoute<{ id: string }>("reviewer", (request, { params }) =>
  sendFile(request, callFile(requireCall(params.id), "peaks.bin"), "application/octet-stream"),
);
