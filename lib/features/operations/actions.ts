"use server";

import { z } from "zod";
import { defineAction } from "@/lib/server/auth/guard-action";
import { retryFailedJobs } from "./jobs";
import { dismissFailedJob, listExpiredCallIds } from "./queries";
import { applyRetention, retentionDaysSchema, retentionSetting } from "./retention";

export const retryJobsAction = defineAction("admin", z.int().or(z.literal("all")), (jobId) =>
  retryFailedJobs(jobId === "all" ? undefined : jobId),
);

export const dismissJobAction = defineAction("admin", z.int(), dismissFailedJob);

export const countExpiredCallsAction = defineAction(
  "admin",
  retentionDaysSchema,
  (days) => listExpiredCallIds(days).length,
);

export const saveRetentionAction = defineAction("admin", retentionDaysSchema.nullable(), (days, user) => {
  retentionSetting.set({ days }, user.id);
  return applyRetention();
});
