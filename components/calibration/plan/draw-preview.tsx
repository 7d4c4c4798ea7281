"use client";

import { Notice } from "@/components/ui/notice";
import { previewDraw } from "@/lib/features/calibration/plan";
import type { PopulationSummary } from "@/lib/features/calibration/service/population";
import { type CalibrationTarget, isJudgeSubject } from "@/lib/features/calibration/targets";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { computeMarginOfError } from "@/lib/stats/proportion";
import { CalibrationTable } from "../table";

interface DrawPreviewProps {
  summary: PopulationSummary;
  target: CalibrationTarget;
  size: number;
  /** The expected agreement. Absent for transcription. */
  expected?: number;
  withSamples: boolean;
}

export function DrawPreview({ summary, target, size, expected, withSamples }: DrawPreviewProps) {
  const { rows, count, effective } = previewDraw(summary.strata, size);
  if (count === 0) {
    const unjudged = isJudgeSubject(target.subject) && summary.versions.length === 0;
    return (
      <Notice tone="warn">
        {unjudged
          ? "This judge has not answered on any call yet. An admin can turn it on in Settings."
          : `The chosen calls have nothing of this kind to label.${withSamples ? "" : " Samples and test calls are left out."}`}
      </Notice>
    );
  }
  return (
    <>
      <CalibrationTable headings={["Stratum", "#In the calls", "#Drawn"]}>
        {rows.map((row) => (
          <tr key={row.name} className="*:h-8!">
            <td className="wrap-anywhere first-letter:uppercase">{row.name}</td>
            <td className="number text-muted">
              {row.population > row.available ? "≈ " : ""}
              {formatCount(row.population)}
            </td>
            <td className="number font-medium">{formatCount(row.count)}</td>
          </tr>
        ))}
      </CalibrationTable>
      <p>
        <span className="font-medium">{formatPlural(count, "item")}</span> from {formatPlural(summary.calls, "call")}
        {count < size && ", which is all they hold"}.
        {expected !== undefined &&
          ` Agreement will be known to within about ${Math.round(100 * computeMarginOfError(expected, effective))} points.`}
        {effective < count * 0.9 && (
          <span className="text-muted">
            {" "}
            Small strata get more than their share, so once weighted these count as {formatCount(effective)}.
          </span>
        )}
      </p>
      {target.raises && !rows.some((row) => row.name.endsWith(", flagged")) && (
        <Notice tone="warn">None of these calls has this flag, so the session can find misses but no precision.</Notice>
      )}
    </>
  );
}
