import { useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";
import { type PendingFlagLabel, useLabelOutbox } from "@/components/review/flags/label-outbox";
import { getCallQueryKey } from "@/components/ui/shared-queries";
import { useUser } from "@/components/ui/user";
import type { Verdict } from "@/lib/eval/call-types";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { buildVerdictChange } from "@/lib/features/review/entity-hypotheses";
import type { CallView } from "@/lib/features/review/queries";

/** Verdicts and notes on a call's flags. Updates are optimistic and saved in the background. */
export function useFlagLabeling(callId: number) {
  const queryClient = useQueryClient();
  const outbox = useLabelOutbox();
  const user = useUser();
  const history = useRef<PendingFlagLabel[]>([]);

  function save(label: PendingFlagLabel): void {
    const { flagId, ...change } = label;
    const verdictMetadata = change.verdict === undefined ? {} : { verdictByName: user.name, verdictAt: Date.now() };
    const applyChange = (flag: ReviewedFlag) =>
      flag.id === flagId ? { ...flag, ...change, ...verdictMetadata } : flag;
    void queryClient.cancelQueries({ queryKey: getCallQueryKey(callId) });
    queryClient.setQueryData<CallView>(
      getCallQueryKey(callId),
      (call) => call && { ...call, flags: call.flags.map(applyChange) },
    );
    outbox.add(label);
  }

  return {
    save,
    judge(flag: ReviewedFlag, verdict: Verdict | null): void {
      history.current.push({ flagId: flag.id, verdict: flag.verdict, said: flag.said });
      save({ flagId: flag.id, ...buildVerdictChange(flag, verdict) });
    },
    /** Reverts the last verdict given on this page and returns its flag id. */
    undo(): number | undefined {
      const previousLabel = history.current.pop();
      if (previousLabel) save(previousLabel);
      return previousLabel?.flagId;
    },
  };
}

export type FlagLabeling = ReturnType<typeof useFlagLabeling>;
