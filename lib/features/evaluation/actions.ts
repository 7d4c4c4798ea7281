"use server";

import { z } from "zod";
import { AGENT_TEXT_ORIGINS } from "@/lib/eval/call-log";
import { rulesSchema } from "@/lib/eval/judges/settings";
import { findCall } from "@/lib/features/calls/queries/calls";
import { callSelectionSchema, resolveSelectedCallIds } from "@/lib/features/calls/selection";
import { defineAction, requireRole } from "@/lib/server/auth/guard-action";
import { runInBatches, runInTransaction } from "@/lib/server/db/transaction";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { alignCall, callerChannelChoiceSchema, setAgentTextOrigin, setCallerChannels } from "./align";
import { alignmentSchema } from "./alignment-schema";
import { judgesSetting, thresholdSetting, thresholdSettingSchema } from "./eval-settings";
import { queueEvaluation, reflagAllCalls } from "./jobs";
import { saveTranscriptionForm, testRecognizer, transcriptionFormSchema } from "./transcription-settings";

export const evaluateCallsAction = defineAction("reviewer", callSelectionSchema, async (selection) => {
  const ids = resolveSelectedCallIds(selection);
  const priority = ids.length === 1 ? PRIORITY.person : PRIORITY.bulk;
  await runInBatches(ids, (id) => findCall(id) && queueEvaluation(id, priority));
  return ids.length;
});

export const setCallerChannelsAction = defineAction(
  "reviewer",
  z.object({ selection: callSelectionSchema, choice: callerChannelChoiceSchema }),
  async ({ selection, choice }) => (await setCallerChannels(resolveSelectedCallIds(selection), choice)).length,
);

export const alignCallAction = defineAction(
  "reviewer",
  z.object({ callId: z.int(), alignment: alignmentSchema, asSourceDefault: z.boolean().default(false) }),
  ({ callId, alignment, asSourceDefault }, user) =>
    alignCall(callId, alignment, asSourceDefault ? requireRole(user, "manager").id : undefined),
);

export const setAgentTextOriginAction = defineAction(
  "reviewer",
  z.object({ callId: z.int(), origin: z.enum(AGENT_TEXT_ORIGINS) }),
  ({ callId, origin }) => setAgentTextOrigin(callId, origin),
);

export const saveRulesAction = defineAction("manager", rulesSchema, (rules, user) => {
  judgesSetting.set({ ...judgesSetting.get(), rules }, user.id);
  reflagAllCalls();
  return rules;
});

export const saveThresholdsAction = defineAction("manager", thresholdSettingSchema, (thresholds, user) =>
  runInTransaction(() => {
    thresholdSetting.set(thresholds, user.id);
    reflagAllCalls();
  }),
);

export const saveTranscriptionAction = defineAction("admin", transcriptionFormSchema, (form, user) =>
  saveTranscriptionForm(form, user.id),
);

export const testRecognizerAction = defineAction("admin", transcriptionFormSchema, testRecognizer);
