import { z } from "zod";
import { getSourceSettings } from "@/lib/features/ingestion/uploads/source-settings";
import { importSettingsSchema, sourceNameSchema } from "@/lib/importers/import-options";
import { defineOperation } from "./operation";

const { mapping, language, agentTextOrigin } = importSettingsSchema.shape;

export const getImportSettingsOperation = defineOperation({
  method: "get",
  path: "/import-settings",
  // A token that only adds calls needs these to read its logs locally.
  scope: "write",
  summary: "Get the mapping, language and agent text origin that are saved for a source.",
  query: z.strictObject({ source: sourceNameSchema }),
  responseSchema: z.object({ mapping, language, agent_text_origin: agentTextOrigin }),
  run({ query }) {
    const { agentTextOrigin, ...settings } = getSourceSettings(query.source) ?? {};
    return { ...settings, agent_text_origin: agentTextOrigin };
  },
});
