import { getJobsOverview } from "@/lib/features/operations/jobs";
import { defineUserRoute } from "@/lib/server/auth/guard-route";

export const GET = defineUserRoute("admin", getJobsOverview);
