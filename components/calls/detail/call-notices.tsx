"use client";

import { RefreshCw } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/requests";
import type { NotMeasured } from "@/lib/eval/layers";
import type { Report } from "@/lib/eval/report";
import { evaluateCallsAction } from "@/lib/features/evaluation/actions";
import type { CallView } from "@/lib/features/review/queries";
import { LAYER_NAMES } from "./evaluation-progress";
import { HealthActions } from "./health-actions";

export function RetryButton({ callId }: { callId: number }) {
  const evaluate = useAction(evaluateCallsAction);
  return (
    <Button size="sm" icon={RefreshCw} busy={evaluate.isPending} onClick={() => evaluate.mutate({ ids: [callId] })}>
      Try again
    </Button>
  );
}

/** A missing words layer affects most of the page, so it gets a notice at the top. */
const isWholeWordsLayer = ({ layer, checks }: NotMeasured) => layer === "words" && !checks;

/** Errors and health findings that affect the validity of the results. */
export function CallNotices({ call, report, audioFailed }: { call: CallView; report: Report; audioFailed: boolean }) {
  const retry = <RetryButton callId={call.id} />;
  const missingWordsLayer = call.status === "done" && report.not_measured.find(isWholeWordsLayer);

  return (
    <div className="flex shrink-0 flex-col gap-1 px-4 pt-2 text-xs leading-5 *:py-1.5 empty:hidden">
      {audioFailed && <Notice tone="bad">The audio could not be loaded. Reload the page to try again.</Notice>}
      {call.status === "failed" && (
        <Notice tone="bad" action={retry}>
          The latest evaluation failed, so these results are incomplete or old. {call.statusMessage}
        </Notice>
      )}
      {missingWordsLayer && (
        <Notice tone="warn" action={retry}>
          Words were not measured. {missingWordsLayer.reason}
        </Notice>
      )}
      {report.health.map((finding) => (
        <Notice
          key={finding.kind + finding.message}
          tone={finding.corrected || finding.kind === "transcript-differs" ? "neutral" : "warn"}
          action={<HealthActions call={call} report={report} finding={finding} />}
        >
          {finding.message}
        </Notice>
      ))}
    </div>
  );
}

/** The checks that did not run, so that an absence of flags is not taken for a pass. */
export function NotMeasuredList({ report }: { report: Report }) {
  const entries = report.not_measured.filter((entry) => !isWholeWordsLayer(entry));
  if (entries.length === 0) return null;
  return (
    <section className="mt-auto px-4 py-3 text-muted text-xs">
      <h2 className="font-medium">Not measured</h2>
      {[...Map.groupBy(entries, ({ reason }) => reason)].map(([reason, group]) => (
        <p key={reason} className="mt-1">
          {[...new Set(group.map(({ layer }) => LAYER_NAMES[layer]))].join(", ")}: {reason}
        </p>
      ))}
    </section>
  );
}
