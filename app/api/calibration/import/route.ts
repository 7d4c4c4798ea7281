import { z } from "zod";
import { sessionNameSchema } from "@/lib/features/calibration/plan";
import { importAsSession, readUploadedText } from "@/lib/features/calibration/service/import";
import { requireCalibrationTarget } from "@/lib/features/calibration/service/population";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

const importQuerySchema = z.object({ name: sessionNameSchema, target: z.string() });

export const POST = defineUserRoute("manager", async (request, { user }) => {
  const { name, target } = importQuerySchema.parse(Object.fromEntries(request.nextUrl.searchParams));
  return importAsSession(
    { name, target: requireCalibrationTarget(target), createdBy: user.id },
    await readUploadedText(request),
  );
});
