import { formatDuration } from "@/lib/shared/format";
import type { CallLog } from "../../call-log";
import type { Evidence, Flag } from "../../flags";
import type { Span, Speaker } from "../../span";
import type { Thresholds } from "../../thresholds";
import type { SpokenText } from "../announcements";
import type { TurnTaking } from "../conversation";
import type { ToolWait } from "../log-times";
import { roundToDigits } from "../math";
import { MAX_ADDED_CONFIDENCE, THRESHOLD_CONFIDENCE } from "../parameters";
import type { NonSpeech, NonSpeechOf, ResponseGap, SignalMeasurements, Turn } from "../types";

/** The measurements that the detectors share. */
export interface SignalDetectorContext {
  signal: SignalMeasurements;
  durationMs: number;
  /** On the recording's clock. */
  log: CallLog | null;
  thresholds: Thresholds;
  conversation: TurnTaking;
  turns: Turn[];
  gaps: ResponseGap[];
  findToolWait: (span: Span) => ToolWait | null;
  spokenText: SpokenText;
}

export type DetectorFinding = Omit<Flag, "kind">;

export type SignalDetector = (context: SignalDetectorContext) => DetectorFinding[];

/** Rises linearly from `THRESHOLD_CONFIDENCE` as `excess` goes from 0 to `saturation`. */
export function computeConfidence(excess: number, saturation: number): number {
  return roundToDigits(THRESHOLD_CONFIDENCE + MAX_ADDED_CONFIDENCE * Math.min(1, Math.max(0, excess / saturation)), 2);
}

/** The speaker under which the agent's audio is stored, and its name in messages. A shared channel is the caller's. */
export function getAgentChannel({ signal }: SignalDetectorContext): { ch: Speaker; audio: string } {
  return signal.separate_speakers ? { ch: "agent", audio: "The agent's audio" } : { ch: "caller", audio: "The audio" };
}

export function getSpeakerTurns({ turns }: SignalDetectorContext, ch: Speaker): Turn[] {
  return turns.filter((turn) => turn.ch === ch);
}

export function getNonSpeechSounds<Kind extends NonSpeech["kind"]>(
  { signal }: SignalDetectorContext,
  ch: Speaker,
  kind: Kind,
) {
  return signal.not_speech[ch].filter((sound): sound is NonSpeechOf<Kind> => sound.kind === kind);
}

/** The clause and the evidence that say how much of a silence was a tool's. */
export function describeToolWait(wait: ToolWait | null): { clause: string; evidence: Evidence } {
  if (!wait) return { clause: "", evidence: {} };
  const tool = wait.names.join(", ");
  if (wait.ms === 0) return { clause: `; ${tool} was called in that time`, evidence: { tool } };
  return {
    clause: `; ${formatDuration(wait.ms)} of that was waiting for ${tool}`,
    evidence: { tool, tool_ms: wait.ms },
  };
}
