import { createLoader } from "nuqs/server";
import { computeTagComparison } from "@/lib/features/trends/comparison";
import { COMPARISON_CSV_FORMATTERS } from "@/lib/features/trends/csv";
import { compareParams } from "@/lib/features/trends/params";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";

const readQuery = createLoader(compareParams);

export const GET = defineUserRoute("reviewer", async ({ nextUrl: { searchParams } }) => {
  const comparison = await computeTagComparison(readQuery(searchParams));
  const [part, write] =
    Object.entries(COMPARISON_CSV_FORMATTERS).find(([name]) => name === searchParams.get("csv")) ?? [];
  return write ? createAttachmentResponse(`compare-${part}`, "csv", write(comparison)) : comparison;
});
