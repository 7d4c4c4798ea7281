import { addToCallOperation } from "@/lib/features/public-api/add-call";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const POST = defineOperationRoute(addToCallOperation);
