import { getImportSettingsOperation } from "@/lib/features/public-api/import-settings";
import { defineOperationRoute } from "@/lib/features/public-api/operation";

export const GET = defineOperationRoute(getImportSettingsOperation);
