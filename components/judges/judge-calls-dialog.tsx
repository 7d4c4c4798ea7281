"use client";

import { useQuery } from "@tanstack/react-query";
import { Button } from "@/components/ui/button";
import { Dialog, DialogButtons } from "@/components/ui/dialog";
import { LoadingState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { unwrapActionResult, useAction } from "@/components/ui/requests";
import { estimateJudgingAction, judgeCallsAction } from "@/lib/features/judges/actions";
import type { JudgeScope } from "@/lib/features/judges/bulk";
import { formatUsd } from "@/lib/providers/prices";
import { formatPlural } from "@/lib/shared/format";

/** Shows what a bulk run will cost before it starts. */
export function JudgeCallsDialog({ scope, onClose }: { scope: JudgeScope; onClose: () => void }) {
  const { data, error } = useQuery({
    queryKey: ["judging-estimate", scope],
    queryFn: () => unwrapActionResult(estimateJudgingAction(scope)),
    gcTime: 0,
    retry: false,
  });
  const judge = useAction(judgeCallsAction, {
    success: (queued) => `Queued ${formatPlural(queued, "call")} for the judges`,
    onSuccess: onClose,
  });

  return (
    <Dialog title="Judge calls" description="Their text and the agent's audio go to the provider." onClose={onClose}>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {!data && !error && <LoadingState label="Estimating the cost" />}
      {data && (
        <div>
          <p className="font-semibold text-[20px] tabular-nums">About {formatUsd(data.costUsd)}</p>
          <p className="mt-1 text-muted">
            {formatPlural(data.requests, "request")} for {formatPlural(data.calls, "call")}. Answers that are already
            cached cost nothing.
          </p>
        </div>
      )}
      {data && data.costUsd > data.budgetLeftUsd && (
        <Notice tone="warn">
          Only {formatUsd(data.budgetLeftUsd)} of today's budget is left. Calls past that point will be marked as not
          judged.
        </Notice>
      )}
      <DialogButtons onCancel={onClose}>
        <Button variant="primary" disabled={!data?.calls} busy={judge.isPending} onClick={() => judge.mutate(scope)}>
          Start judging
        </Button>
      </DialogButtons>
    </Dialog>
  );
}
