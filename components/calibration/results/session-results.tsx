import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { CalibrationResults } from "@/lib/features/calibration/results";
import type { CalibrationSession } from "@/lib/features/calibration/schema";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { CALIBRATION_STATUS_STYLES } from "../status-badge";
import { InterRaterResults, MachineResults } from "./label-results";
import { TranscriptionResults } from "./transcription-results";

interface SessionResultsProps {
  session: CalibrationSession;
  results: CalibrationResults;
  canAdjudicate: boolean;
}

export function SessionResults({ session, results, canAdjudicate }: SessionResultsProps) {
  const { id, target, population, version, standing } = session;
  const { items, labeled, labels, cant_tell, disputed, to_adjudicate, unlabeled_strata } = results.counts;
  return (
    <>
      <div className="-mt-5 flex flex-col gap-2">
        <p className="text-muted">
          {formatPlural(labels, "label")} on {formatCount(labeled)} of {formatPlural(items, "item")}
          {cant_tell > 0 && `, and ${formatCount(cant_tell)} “can't tell”`}.
          {population && " Figures are weighted by each item's chance of being drawn."} Ranges are 95% intervals.
        </p>
        {disputed > 0 && (
          <Notice
            tone={to_adjudicate > 0 ? "warn" : "neutral"}
            action={
              canAdjudicate && (
                <LinkButton size="sm" href={`/calibration/${id}/adjudicate`} prefetch={false}>
                  {to_adjudicate > 0 ? "Adjudicate" : "Revisit"}
                </LinkButton>
              )
            }
          >
            Raters disagreed on {formatPlural(disputed, "item")}.{" "}
            {to_adjudicate > 0
              ? `${formatCount(to_adjudicate)} still to adjudicate, so the figures may move.`
              : "All adjudicated."}
          </Notice>
        )}
        {version && standing && (
          <Notice tone={CALIBRATION_STATUS_STYLES[standing.state].tone}>
            <span className="font-medium">{CALIBRATION_STATUS_STYLES[standing.state].name}.</span> {standing.reason}
          </Notice>
        )}
        {!population && (
          <Notice>
            These labels were imported, and are no random sample. The figures describe these clips only, and count
            toward no judge's standing or trend.
          </Notice>
        )}
        {labeled > 0 && unlabeled_strata.length > 0 && (
          <Notice tone="warn">
            Nobody labelled these parts of the sample, so the figures leave them out: {unlabeled_strata.join("; ")}.
          </Notice>
        )}
      </div>
      {results.task === "type" ? (
        <TranscriptionResults metrics={results.transcription} />
      ) : (
        <>
          <MachineResults results={results} target={target} />
          <InterRaterResults results={results} />
        </>
      )}
      <details className="max-w-3xl text-muted">
        <summary className="font-medium">How to read these figures</summary>
        <ul className="mt-2 flex list-disc flex-col gap-1 pl-4">
          <li>
            Each range is a 95% interval, and n is the number of items behind it. Trust the range over the single
            figure.
          </li>
          <li>
            Rare conditions and flagged clips are drawn more often than they occur. Weighting undoes that, so one
            unflagged clip may stand for hundreds.
          </li>
          <li>
            Kappa and alpha discount the agreement that chance would give: 0 is chance, and 0.8 or more is reliable.
            Both run low when nearly every label is the same.
          </li>
          <li>“Can't tell” counts as a missing label.</li>
        </ul>
      </details>
    </>
  );
}
