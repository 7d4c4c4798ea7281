import { getLogOperation } from "@/lib/features/public-api/calls";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getLogOperation);
