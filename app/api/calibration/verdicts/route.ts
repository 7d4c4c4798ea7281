import { buildVerdictExport, createExportResponse, parseExportFormat } from "@/lib/features/calibration/service/export";
import { readUploadedText } from "@/lib/features/calibration/service/import";
import { importVerdicts } from "@/lib/features/calibration/service/import-verdicts";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("manager", (request) =>
  createExportResponse(buildVerdictExport(), parseExportFormat(request)),
);

export const POST = defineUserRoute("manager", async (request) => importVerdicts(await readUploadedText(request)));
