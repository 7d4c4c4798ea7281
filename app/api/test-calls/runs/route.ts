import { listRecentRuns } from "@/lib/features/test-calls/run-results";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("manager", listRecentRuns);
