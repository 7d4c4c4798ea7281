import { publicRoute } from "@/lib/auth/guard-route";
import { callLogJsonSchema } from "@/lib/server/api/openapi";

export const GET = publicRoute(callLogJsonSchema);
