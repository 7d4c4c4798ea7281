import { listNamedSources } from "@/lib/features/ingestion/uploads/source-settings";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", listNamedSources);
