import { createLoader } from "nuqs/server";
import { formatChangesCsv, formatSeriesCsv } from "@/lib/features/trends/csv";
import { trendsParams } from "@/lib/features/trends/params";
import { computeTrends } from "@/lib/features/trends/trends";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";

const readQuery = createLoader(trendsParams);

export const GET = defineUserRoute("reviewer", async ({ nextUrl: { searchParams } }) => {
  const query = readQuery(searchParams);
  const trends = await computeTrends(query);
  const csv = searchParams.get("csv");
  if (csv === "series")
    return createAttachmentResponse(query.metrics.join("-"), "csv", formatSeriesCsv(trends, query.metrics, query.tz));
  return csv ? createAttachmentResponse("metrics", "csv", formatChangesCsv(trends.changes)) : trends;
});
