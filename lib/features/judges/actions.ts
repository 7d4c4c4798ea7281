"use server";

import { z } from "zod";
import { judgePlanSchema } from "@/lib/eval/judges/settings";
import { judgesSetting } from "@/lib/features/evaluation/eval-settings";
import {
  isJudgingEnabled,
  loadProviderView,
  providerFormSchema,
  saveProviderSettings,
  withStoredKeys,
} from "@/lib/features/evaluation/provider-settings";
import { defineAction } from "@/lib/server/auth/guard-action";
import { runInTransaction } from "@/lib/server/db/transaction";
import { estimateJudging, judgeCalls, judgeScopeSchema } from "./bulk";
import { testProviderConnection } from "./models";
import { deletePendingJudgeJobs } from "./queries/judges";
import { removeMarkedClip } from "./queries/references";
import { markReference } from "./references";

export const saveJudgesAction = defineAction(
  "admin",
  z.object({ providers: providerFormSchema, plan: judgePlanSchema }),
  ({ providers, plan }, user) => {
    runInTransaction(() => {
      saveProviderSettings(providers, user.id);
      judgesSetting.set({ ...judgesSetting.get(), plan }, user.id);
      if (!isJudgingEnabled()) deletePendingJudgeJobs();
    });
    return { providers: loadProviderView().form, plan };
  },
);

export const testConnectionAction = defineAction(
  "admin",
  z.object({ provider: z.enum(["gemini", "openai"]), form: providerFormSchema }),
  ({ provider, form }) => testProviderConnection(withStoredKeys(form), provider),
);

export const estimateJudgingAction = defineAction("manager", judgeScopeSchema, estimateJudging);

export const judgeCallsAction = defineAction("manager", judgeScopeSchema, judgeCalls);

export const judgeCallAction = defineAction("reviewer", z.int(), (id) => judgeCalls({ ids: [id] }));

export const stopJudgingAction = defineAction("admin", z.null(), deletePendingJudgeJobs);

export const markReferenceAction = defineAction(
  "reviewer",
  z.object({
    callId: z.int(),
    span: z.object({ start_ms: z.int().min(0), end_ms: z.int() }),
    note: z.string().trim().max(200),
  }),
  (mark, user) => markReference(mark, user.id),
);

export const removeReferenceAction = defineAction("reviewer", z.int(), removeMarkedClip);
