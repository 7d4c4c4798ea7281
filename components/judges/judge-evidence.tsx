"use client";

import { CalibrationBadge } from "@/components/calibration/calibration-badge";
import type { Flag } from "@/lib/eval/flags";
import { ClipPair, OrderRationales } from "./comparison";
import { Rationale } from "./rationale";
import { useJudging } from "./use-judging";

type JudgeFlag = Pick<Flag, "kind" | "evidence"> & { callId: number; subject?: string | null };

/** For a flag with `evidence.judge`: the judge's rationale, the clips it compared and its calibration status. */
export function JudgeEvidence({ flag: { callId, kind, subject, evidence } }: { flag: JudgeFlag }) {
  const comparison = useJudging(callId).data?.answers?.comparisons.find(
    ({ id, version, outcome }) => id === evidence.comparison && version === evidence.judge && outcome === "worse",
  );
  return (
    <div className="flex flex-col gap-3">
      {comparison && <ClipPair callId={callId} comparison={comparison} />}
      {comparison ? <OrderRationales comparison={comparison} /> : <Rationale>{evidence.rationale}</Rationale>}
      <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
        <CalibrationBadge
          judge={`${kind === "delivery" ? "pairwise" : "text"}:${subject}`}
          version={String(evidence.judge)}
        />
        <span className="wrap-anywhere">{evidence.judge}</span>
      </div>
    </div>
  );
}
