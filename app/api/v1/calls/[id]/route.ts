import { deleteCallOperation, getCallOperation, patchCallOperation } from "@/lib/features/public-api/calls";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getCallOperation);

export const PATCH = defineOperationRoute(patchCallOperation);

export const DELETE = defineOperationRoute(deleteCallOperation);
