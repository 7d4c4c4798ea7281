import { CalibrationBadge } from "@/components/calibration/calibration-badge";
import { NotMeasured } from "@/components/ui/not-measured";
import { DIMENSIONS } from "@/lib/eval/judges/dimensions";
import type { PairwiseComparison, VoiceAudit } from "@/lib/eval/judges/types";
import type { QualityScores } from "@/lib/eval/quality/types";
import { AgentClipPlayer } from "./clip-player";
import { ClipPair, OrderRationales } from "./comparison";
import { type OnPlay, type ResultBadge, ResultRow, TimestampButton } from "./panel-parts";
import { Rationale } from "./rationale";

const COMPARISON_BADGES: Record<PairwiseComparison["outcome"], ResultBadge> = {
  worse: { label: "Worse", tone: "bad" },
  better: { label: "Better", tone: "good" },
  tie: { label: "No difference", tone: "neutral" },
  order_bias: { label: "Order bias", tone: "warn" },
};

export function PairwiseResults({
  callId,
  comparisons,
  onPlay,
}: {
  callId: number;
  comparisons: PairwiseComparison[];
  onPlay: OnPlay;
}) {
  const clips = new Map(comparisons.map((comparison) => [comparison.focus.start_ms, comparison]));
  return [...clips].map(([start, clipComparison]) => (
    <div key={start} className="flex flex-col gap-2 rounded-lg border p-2.5">
      <div className="flex items-center gap-2 text-muted text-xs">
        <TimestampButton span={clipComparison.focus} onPlay={onPlay} />
        {clipComparison.chosen_by === "random"
          ? "A random check of an unflagged call"
          : "The agent's speech around a flag"}
      </div>
      <ClipPair callId={callId} comparison={clipComparison} />
      <div>
        {comparisons
          .filter(({ focus }) => focus.start_ms === start)
          .map((comparison) => {
            const { id, dimension, outcome, version } = comparison;
            return (
              <ResultRow
                key={id}
                name={DIMENSIONS[dimension].label}
                look={COMPARISON_BADGES[outcome]}
                open={outcome === "worse"}
              >
                <OrderRationales comparison={comparison} />
                <div>
                  <CalibrationBadge judge={`pairwise:${dimension}`} version={version} />
                </div>
              </ResultRow>
            );
          })}
      </div>
    </div>
  ));
}

function Score({ label, value }: { label: string; value: string | undefined }) {
  return (
    <div className="rounded-lg border px-2.5 py-1.5">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="font-semibold text-[15px] tabular-nums">
        {value ?? <NotMeasured />}
        {value && <span className="font-normal text-muted text-xs"> of 5</span>}
      </dd>
    </div>
  );
}

interface VoiceAuditResultProps {
  callId: number;
  audit: VoiceAudit;
  dnsmos: QualityScores | null;
  onPlay: OnPlay;
}

export function VoiceAuditResult({ callId, audit, dnsmos, onPlay }: VoiceAuditResultProps) {
  return (
    <>
      <dl className="grid grid-cols-2 gap-2">
        <Score label="Judge's MOS" value={String(audit.mos)} />
        <Score label="DNSMOS overall" value={dnsmos?.ovrl.toFixed(1)} />
      </dl>
      <Rationale>{audit.rationale}</Rationale>
      {audit.faults.map(({ phrase, problem, span }) => (
        <div key={`${phrase} ${problem}`} className="flex items-start gap-2">
          {span && <TimestampButton span={span} onPlay={onPlay} />}
          <p className="wrap-anywhere min-w-0">
            <q>{phrase}</q>
            <span className="block text-muted text-xs">
              {problem}
              {!span && " · not found among the agent's words"}
            </span>
          </p>
        </div>
      ))}
      <AgentClipPlayer callId={callId} clip={audit.clip} name="the agent's joined speech">
        What the judge heard
      </AgentClipPlayer>
      <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
        <CalibrationBadge judge="voice-audit" version={audit.version} />
        Scores from 1 to 5 are unreliable for tone, so they raise no flag.
      </div>
    </>
  );
}
