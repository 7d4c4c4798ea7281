import { previewMapping, previewRequestSchema } from "@/lib/features/ingestion/uploads/staged-uploads";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

export const POST = defineUserRoute("reviewer", async (request) =>
  previewMapping(previewRequestSchema.parse(await readRequestJson(request))),
);
