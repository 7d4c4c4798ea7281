import { addCallOperation } from "@/lib/features/public-api/add-call";
import { getCallsOperation } from "@/lib/features/public-api/calls";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getCallsOperation);

export const POST = defineOperationRoute(addCallOperation);
