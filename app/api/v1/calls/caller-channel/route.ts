import { setCallerChannelOperation } from "@/lib/features/public-api/calls";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const POST = defineOperationRoute(setCallerChannelOperation);
