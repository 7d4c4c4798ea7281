import { z } from "zod";
import { receiveUpload } from "@/lib/features/ingestion/uploads/receive";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

const pathSchema = z.string().min(1).max(1000);

export const POST = defineUserRoute("reviewer", (request) =>
  receiveUpload(request, pathSchema.parse(request.nextUrl.searchParams.get("path"))),
);
