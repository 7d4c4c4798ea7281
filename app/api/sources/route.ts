import { listSourceViews } from "@/lib/features/ingestion/webhooks/sources";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("admin", listSourceViews);
