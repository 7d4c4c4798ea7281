import { suiteNameSchema } from "@/lib/features/suites/cases";
import { buildSuiteCsv, streamSuiteArchive } from "@/lib/features/suites/export";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";

export const GET = defineUserRoute("manager", ({ nextUrl: { searchParams } }) => {
  const suite = suiteNameSchema.parse(searchParams.get("suite") ?? "");
  return searchParams.has("csv")
    ? createAttachmentResponse(suite, "csv", buildSuiteCsv(suite))
    : createAttachmentResponse(suite, "zip", streamSuiteArchive(suite));
});
