"use client";

import { AudioLines, CircleAlert, Clock } from "lucide-react";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import type { CallView } from "@/lib/features/review/queries";
import { CallHeader } from "./call-header";
import { RetryButton } from "./call-notices";
import { CallWorkspace } from "./call-workspace";
import { EvaluationProgress } from "./evaluation-progress";
import { useCall } from "./use-call";

function NoReportState({ call }: { call: CallView }) {
  if (call.status === "failed") {
    return (
      <EmptyState icon={CircleAlert} title="This call could not be evaluated" action={<RetryButton callId={call.id} />}>
        {call.statusMessage}
      </EmptyState>
    );
  }
  if (call.status === "waiting") {
    return (
      <EmptyState icon={Clock} title="Waiting for its recording">
        Only the log has arrived. Upload the recording under the same name, and the call is evaluated.
      </EmptyState>
    );
  }
  return <EmptyState icon={AudioLines} title="Evaluating this call" action={<EvaluationProgress call={call} />} />;
}

export function CallScreen({ initial }: { initial: CallView }) {
  const { call, report } = useCall(initial);
  if (report.data) return <CallWorkspace call={call} report={report.data} />;
  return (
    <>
      <CallHeader call={call} />
      {report.error ? (
        <ErrorState message={report.error.message} onRetry={report.refetch} />
      ) : call.revision > 0 ? (
        <LoadingState />
      ) : (
        <NoReportState call={call} />
      )}
    </>
  );
}
