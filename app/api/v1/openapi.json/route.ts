import { buildOpenApiDocument } from "@/lib/features/public-api/openapi";
import { definePublicRoute } from "@/lib/server/auth/guard-route";

export const GET = definePublicRoute(buildOpenApiDocument);
