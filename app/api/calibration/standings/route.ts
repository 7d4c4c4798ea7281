import { listJudgeCalibrationStatuses } from "@/lib/features/calibration/service/calibration-statuses";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("reviewer", listJudgeCalibrationStatuses);
