import type { Tags } from "@/lib/eval/call-types";
import { findCall, updateCall } from "@/lib/features/calls/queries/calls";
import { getCallTags, setTags } from "@/lib/features/calls/queries/tags";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { reflagCall } from "@/lib/features/evaluation/store-report";
import { runInTransaction } from "@/lib/server/db/transaction";

export interface CallEdit {
  tags?: Tags;
  startedAt?: number;
}

/**
 * Sets a call's `tags` and `startedAt`, and recomputes its flags if the agent's thresholds change. Use it for every
 * such edit.
 */
export function editCall(callId: number, { tags = {}, startedAt }: CallEdit): void {
  runInTransaction(() => {
    if (!findCall(callId)) return;
    const agents = [getCallTags(callId).agent, tags.agent];
    setTags(callId, tags);
    if (startedAt !== undefined) updateCall(callId, { startedAt });
    const hasAgentChanged = tags.agent !== undefined && tags.agent !== agents[0];
    if (hasAgentChanged && thresholdSetting.get().agents.some(({ agent }) => agents.includes(agent)))
      reflagCall(callId);
  });
}
