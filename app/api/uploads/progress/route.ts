import { z } from "zod";
import { listCallProgress } from "@/lib/features/ingestion/queries/uploads";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

const idsSchema = z.array(z.int()).max(20_000);

// A POST, as hundreds of ids do not fit in a URL.
export const POST = defineUserRoute("reviewer", async (request) =>
  listCallProgress(idsSchema.parse(await readRequestJson(request))),
);
