"use client";

import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/requests";
import { isPending } from "@/lib/eval/call-types";
import type { Report } from "@/lib/eval/report";
import type { HealthFinding, StatedAlignment } from "@/lib/eval/signal/types";
import { isRoleQuestion } from "@/lib/eval/validation/withhold";
import { alignCallAction, setAgentTextOriginAction } from "@/lib/features/evaluation/actions";
import type { CallView } from "@/lib/features/review/queries";

/** The answers that a user can give to a health finding. */
export function HealthActions({ call, report, finding }: { call: CallView; report: Report; finding: HealthFinding }) {
  const align = useAction(alignCallAction);
  const setOrigin = useAction(setAgentTextOriginAction);
  const disabled = isPending(call.status) || align.isPending || setOrigin.isPending;
  const { kind, suggestion } = finding;
  const renderAlignButton = (label: string, change: StatedAlignment) => (
    <Button
      size="sm"
      disabled={disabled}
      onClick={() => align.mutate({ callId: call.id, alignment: { ...call.alignment, ...change } })}
    >
      {label}
    </Button>
  );

  if (kind === "transcript-differs") {
    return (
      <Button
        size="sm"
        disabled={disabled}
        title="The lines are the text that the agent meant to say, so each difference is flagged."
        onClick={() => setOrigin.mutate({ callId: call.id, origin: "generated" })}
      >
        Treat as the agent's own text
      </Button>
    );
  }
  return (
    suggestion && (
      <>
        {isRoleQuestion(finding) && renderAlignButton("Keep as shown", { caller_channel: report.caller_channel })}
        {renderAlignButton(suggestion.caller_channel === undefined ? "Shift the log" : "Swap channels", suggestion)}
      </>
    )
  );
}
