import { listTagValues } from "@/lib/features/calls/queries/tags";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", listTagValues);
