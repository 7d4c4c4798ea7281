import { z } from "zod";
import type { AgentTextOrigin } from "@/lib/eval/call-log";
import {
  findCall,
  findUnconfirmedCallIds,
  getCallLog,
  getCallMeasurements,
  requireCall,
  saveCallLog,
  updateCall,
} from "@/lib/features/calls/queries/calls";
import { NO_SOURCE } from "@/lib/importers/import-options";
import { runInBatches, runInTransaction } from "@/lib/server/db/transaction";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { InputError } from "@/lib/shared/errors";
import type { UserAlignment } from "./alignment-schema";
import { sourceAlignmentSetting } from "./eval-settings";
import { queueEvaluation } from "./jobs";

/** A channel number; `swap` or `keep`, relative to the latest evaluation; or `auto`, to detect it. */
export const callerChannelChoiceSchema = z.literal([0, 1, "swap", "keep", "auto"]);

export type CallerChannelChoice = z.infer<typeof callerChannelChoiceSchema>;

/** Sets a call's channel order and clock offset, and evaluates it again. With `defaultByUserId`, they become its source's default. */
export function alignCall(callId: number, alignment: UserAlignment, defaultByUserId?: string): void {
  runInTransaction(() => {
    const call = requireCall(callId);
    updateCall(callId, { alignment: { default_caller_channel: call.alignment.default_caller_channel, ...alignment } });
    queueEvaluation(callId, PRIORITY.person);
    if (defaultByUserId) saveSourceDefault(call.source, alignment, defaultByUserId);
  });
}

function saveSourceDefault(source: string, alignment: UserAlignment, userId: string): void {
  if (source === NO_SOURCE)
    throw new InputError(`This call has no named source to keep a default for: its source is "${source}".`);
  sourceAlignmentSetting.set({ ...sourceAlignmentSetting.get(), [source]: alignment }, userId);
  // The new default also resolves the roles of the source's unconfirmed calls.
  if (alignment.caller_channel === undefined) return;
  for (const id of findUnconfirmedCallIds(source)) queueEvaluation(id, PRIORITY.bulk);
}

/**
 * Sets the caller's channel of each call and queues its evaluation. Returns the ids that it applied to: a deleted or
 * mono call is skipped, and so is an unevaluated one for `swap` and `keep`.
 */
export async function setCallerChannels(callIds: number[], choice: CallerChannelChoice): Promise<number[]> {
  const updatedIds: number[] = [];
  await runInBatches(callIds, (id) => {
    const call = findCall(id);
    const signal = getCallMeasurements(id)?.signal;
    if (!call || signal?.separate_speakers === false) return;
    // Relative to the evaluated channel, so that a repeated request before the next evaluation does not swap back.
    const caller_channel = {
      0: 0,
      1: 1,
      swap: signal && 1 - signal.caller_channel,
      keep: signal?.caller_channel,
      auto: undefined,
    }[choice];
    if (caller_channel === undefined && choice !== "auto") return;
    updateCall(id, { alignment: { ...call.alignment, caller_channel } });
    queueEvaluation(id, callIds.length === 1 ? PRIORITY.person : PRIORITY.bulk);
    updatedIds.push(id);
  });
  return updatedIds;
}

/** Declares what a call's agent lines are, and evaluates it again. */
export function setAgentTextOrigin(callId: number, agent_text_origin: AgentTextOrigin): void {
  runInTransaction(() => {
    const log = getCallLog(requireCall(callId).id);
    if (!log) throw new InputError(`Call ${callId} has no log.`, 404);
    saveCallLog(callId, { ...log, agent_text_origin });
    queueEvaluation(callId, PRIORITY.person);
  });
}
