import { getLabelsOperation } from "@/lib/features/public-api/flags";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getLabelsOperation);
