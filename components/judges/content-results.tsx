import { CalibrationBadge } from "@/components/calibration/calibration-badge";
import type { Report } from "@/lib/eval/report";
import { type OnPlay, OUTCOME_BADGES, PanelSection, ResultRow, TimestampButton } from "./panel-parts";
import { Rationale } from "./rationale";

interface ResultsProps {
  report: Report;
  onPlay: OnPlay;
}

export function RuleResults({ report: { judges, flags }, onPlay }: ResultsProps) {
  return (
    <PanelSection title="Rules">
      {judges.rules.length === 0 && <p className="text-muted">No rule applies to this call.</p>}
      <div>
        {judges.rules.map(({ id, name, outcome, reason }) => {
          const violations = flags.filter(({ subject, evidence }) => subject === id && "rule" in evidence);
          const lines = violations.map((flag) => (
            <div key={`${flag.start_ms} ${flag.message}`} className="flex items-start gap-2">
              <TimestampButton span={flag} onPlay={onPlay} />
              <p className="wrap-anywhere min-w-0 pt-1">{flag.message}</p>
            </div>
          ));
          return (
            <ResultRow key={id} name={name} look={OUTCOME_BADGES[outcome]} open={outcome === "fail"}>
              {outcome === "fail" ? lines : reason}
            </ResultRow>
          );
        })}
      </div>
    </PanelSection>
  );
}

export function CriterionResults({ report: { judges }, onPlay }: ResultsProps) {
  return (
    <div>
      {judges.verdicts.map(({ id, name, outcome, rationale, citations, set_aside, version }) => (
        <ResultRow key={id} name={name} look={OUTCOME_BADGES[outcome]} open={outcome === "fail"}>
          {set_aside && <p className="text-muted">{set_aside} The verdict is set aside.</p>}
          <Rationale>{rationale}</Rationale>
          <div className="flex flex-wrap items-center gap-1.5">
            {citations.map((citation) => (
              <TimestampButton key={citation.event_id} span={citation} onPlay={onPlay} />
            ))}
            <CalibrationBadge judge={`text:${id}`} version={version} />
          </div>
        </ResultRow>
      ))}
    </div>
  );
}
