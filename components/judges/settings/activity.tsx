"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Card, Section } from "@/components/ui/page";
import { Progress } from "@/components/ui/progress";
import { getJson, useAction } from "@/components/ui/requests";
import { JUDGE_LABELS } from "@/lib/eval/judges/names";
import { stopJudgingAction } from "@/lib/features/judges/actions";
import type { JudgeActivityView } from "@/lib/features/judges/views";
import { formatUsd } from "@/lib/providers/prices";
import { formatClock, formatCount, formatPlural } from "@/lib/shared/format";
import { JudgeCallsDialog } from "../judge-calls-dialog";

const POLL_MS = 2000;

function SpendTable({ spend, spendDays }: JudgeActivityView) {
  return (
    <Card flush>
      <table className="data-table">
        <thead>
          <tr>
            <th>Last {spendDays} days</th>
            <th>Model</th>
            {["Requests", "Tokens in", "Tokens out", "Cost"].map((label) => (
              <th key={label} className="number">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {spend.map(({ judge, model, requests, inputTokens, outputTokens, costUsd }) => (
            <tr key={`${judge} ${model}`}>
              <td>{JUDGE_LABELS[judge]}</td>
              <td className="text-muted">{model}</td>
              <td className="number">{formatCount(requests)}</td>
              <td className="number">{formatCount(inputTokens)}</td>
              <td className="number">{formatCount(outputTokens)}</td>
              <td className="number">{formatUsd(costUsd)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function References({ references }: JudgeActivityView) {
  if (references.length === 0) {
    return (
      <Notice>
        The pairwise judge needs something to compare with. Open a call where the agent sounds right and mark one of its
        turns as good in the Judges tab. Calls tagged with a release can also be compared with the release before.
      </Notice>
    );
  }
  return (
    <details>
      <summary>{formatPlural(references.length, "reference clip")} in use</summary>
      <ul className="mt-2 flex flex-col gap-1 pl-4">
        {references.map(({ id, callId, callName, start_ms, note, markedBy }) => (
          <li key={id} className="truncate">
            <Link className="link" href={`/calls/${callId}?t=${start_ms}`}>
              {callName} at {formatClock(start_ms)}
            </Link>{" "}
            <span className="text-muted">{[markedBy, note].filter(Boolean).join(" · ")}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function JudgeActivity({ initial }: { initial: JudgeActivityView }) {
  const [confirming, setConfirming] = useState(false);
  const stop = useAction(stopJudgingAction, { success: "Stopped" });
  const { data } = useQuery({
    queryKey: ["judge-activity"],
    queryFn: () => getJson("/api/judges"),
    initialData: initial,
    refetchInterval: ({ state }) => (state.data?.waiting ? POLL_MS : false),
  });
  const { providerOn, spentTodayUsd, budgetUsd, spend, waiting, unjudged } = data;
  if (!providerOn && spend.length === 0) return null;

  const actions = (
    <>
      {waiting > 0 && (
        <Button busy={stop.isPending} onClick={() => stop.mutate(null)}>
          Stop
        </Button>
      )}
      {providerOn && unjudged > 0 && (
        <Button onClick={() => setConfirming(true)}>Judge {formatPlural(unjudged, "call")}…</Button>
      )}
    </>
  );
  const backlog =
    unjudged > 0 ? `${formatPlural(unjudged, "call")} not judged, or only in part.` : "Every call has been judged.";
  return (
    <Section
      title="Activity"
      description={waiting > 0 ? `${formatPlural(waiting, "call")} waiting for the judges.` : backlog}
      actions={actions}
    >
      <Card className="flex flex-col gap-2">
        <p>
          <span className="font-semibold tabular-nums">{formatUsd(spentTodayUsd)}</span>
          <span className="text-muted"> of {formatUsd(budgetUsd)} spent today</span>
        </p>
        <Progress
          label="Share of today's budget spent"
          fraction={budgetUsd > 0 ? Math.min(1, spentTodayUsd / budgetUsd) : 1}
        />
      </Card>
      {spend.length > 0 && <SpendTable {...data} />}
      <References {...data} />
      {confirming && <JudgeCallsDialog scope="unjudged" onClose={() => setConfirming(false)} />}
    </Section>
  );
}
