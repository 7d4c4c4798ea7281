export {};

declare module "@/lib/server/http/json-routes" {
  interface JsonRoutes {
    "/api/alerts": typeof import("./alerts/route");
    "/api/calibration/import": typeof import("./calibration/import/route");
    "/api/calibration/population": typeof import("./calibration/population/route");
    "/api/calibration/sessions/[id]/disputes": typeof import("./calibration/sessions/[id]/disputes/route");
    "/api/calibration/sessions/[id]/items": typeof import("./calibration/sessions/[id]/items/route");
    "/api/calibration/sessions/[id]/labels": typeof import("./calibration/sessions/[id]/labels/route");
    "/api/calibration/standings": typeof import("./calibration/standings/route");
    "/api/calibration/threshold-preview": typeof import("./calibration/threshold-preview/route");
    "/api/calibration/verdicts": typeof import("./calibration/verdicts/route");
    "/api/calls": typeof import("./calls/route");
    "/api/calls/[id]": typeof import("./calls/[id]/route");
    "/api/calls/[id]/judging": typeof import("./calls/[id]/judging/route");
    "/api/calls/[id]/quality": typeof import("./calls/[id]/quality/route");
    "/api/calls/[id]/report": typeof import("./calls/[id]/report/route");
    "/api/jobs": typeof import("./jobs/route");
    "/api/judges": typeof import("./judges/route");
    "/api/people": typeof import("./people/route");
    "/api/review/next": typeof import("./review/next/route");
    "/api/review/summary": typeof import("./review/summary/route");
    "/api/sources": typeof import("./sources/route");
    "/api/suites": typeof import("./suites/route");
    "/api/tags": typeof import("./tags/route");
    "/api/test-calls/clips": typeof import("./test-calls/clips/route");
    "/api/test-calls/recordings/[id]": typeof import("./test-calls/recordings/[id]/route");
    "/api/test-calls/runs": typeof import("./test-calls/runs/route");
    "/api/trends": typeof import("./trends/route");
    "/api/trends/calls": typeof import("./trends/calls/route");
    "/api/trends/compare": typeof import("./trends/compare/route");
    "/api/uploads/counterparts": typeof import("./uploads/counterparts/route");
    "/api/uploads/previews": typeof import("./uploads/previews/route");
    "/api/uploads/progress": typeof import("./uploads/progress/route");
    "/api/uploads/sources": typeof import("./uploads/sources/route");
  }
}
