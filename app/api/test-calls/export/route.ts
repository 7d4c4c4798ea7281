import { z } from "zod";
import { createScenarioSuiteZip } from "@/lib/features/test-calls/export-suite";
import { requireRelease } from "@/lib/features/test-calls/queries/releases";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { createAttachmentResponse } from "@/lib/server/http/send-file";

const exportQuerySchema = z.object({ suite: z.string(), release: z.coerce.number().int() });

export const GET = defineUserRoute("manager", (request) => {
  const { suite, release } = exportQuerySchema.parse(Object.fromEntries(request.nextUrl.searchParams));
  return createAttachmentResponse(suite, "zip", createScenarioSuiteZip(suite, requireRelease(release).profile));
});
