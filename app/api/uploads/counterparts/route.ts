import { listIncompleteCalls } from "@/lib/features/ingestion/queries/uploads";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", listIncompleteCalls);
