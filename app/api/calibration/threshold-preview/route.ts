import { z } from "zod";
import { previewThresholds } from "@/lib/features/calibration/service/threshold-preview";
import { thresholdSettingSchema } from "@/lib/features/evaluation/eval-settings";
import { defineUserRoute } from "@/lib/server/auth/guard-route";
import { readRequestJson } from "@/lib/server/http/body";

const previewSchema = z.object({ draft: thresholdSettingSchema, from: z.int().min(0) });

export const POST = defineUserRoute("manager", async (request) => {
  const { draft, from } = previewSchema.parse(await readRequestJson(request));
  return previewThresholds(draft, from);
});
