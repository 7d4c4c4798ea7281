import { addLabelOperation } from "@/lib/features/public-api/flags";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const POST = defineOperationRoute(addLabelOperation);
