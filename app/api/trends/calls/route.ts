import { createLoader } from "nuqs/server";
import { formatPointCsv } from "@/lib/features/trends/csv";
import { pointParams } from "@/lib/features/trends/params";
import { listPointCalls, MAX_EXPORTED_CALLS } from "@/lib/features/trends/point";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";

const readQuery = createLoader(pointParams);

export const GET = defineUserRoute("reviewer", async ({ nextUrl: { searchParams } }) => {
  const query = readQuery(searchParams);
  if (!searchParams.has("csv")) return listPointCalls(query);
  return createAttachmentResponse(
    `${query.metric}-calls`,
    "csv",
    formatPointCsv(await listPointCalls(query, MAX_EXPORTED_CALLS), query.metric),
  );
});
