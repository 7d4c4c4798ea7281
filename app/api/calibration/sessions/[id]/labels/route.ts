import { requireCalibrationSession } from "@/lib/features/calibration/queries/sessions";
import {
  buildBlankExport,
  buildSessionExport,
  createExportResponse,
  parseExportFormat,
} from "@/lib/features/calibration/service/export";
import { importIntoSession, readUploadedText } from "@/lib/features/calibration/service/import";
import { defineUserRoute, type UserRouteContext } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("manager", (request, { params }: UserRouteContext<"id">) => {
  const session = requireCalibrationSession(params.id);
  return createExportResponse(
    session.closedAt === null ? buildBlankExport(session) : buildSessionExport(session),
    parseExportFormat(request),
  );
});

export const POST = defineUserRoute("manager", async (request, { params }: UserRouteContext<"id">) =>
  importIntoSession(Number(params.id), await readUploadedText(request)),
);
