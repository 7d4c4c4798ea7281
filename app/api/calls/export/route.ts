import { createLoader } from "nuqs/server";
import { streamCallsCsv } from "@/lib/features/calls/export";
import { callListParams } from "@/lib/features/calls/filter";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse, toReadableStream } from "@/lib/server/http/send-file";

const readQuery = createLoader(callListParams);

export const GET = defineUserRoute("reviewer", (request) =>
  createAttachmentResponse("calls", "csv", toReadableStream(streamCallsCsv(readQuery(request.nextUrl.searchParams)))),
);
