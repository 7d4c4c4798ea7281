import { loadJudgeActivityView } from "@/lib/features/judges/views";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("admin", loadJudgeActivityView);
