import { getMetricsOperation } from "@/lib/features/public-api/metrics";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getMetricsOperation);
