import type { CallLog } from "../call-log";
import type { NotMeasured } from "../layers";
import type { Measurements } from "../measurements";
import { compareByStart, SPEAKERS, type Speaker } from "../span";
import type { Thresholds } from "../thresholds";
import { findAnnouncements, NO_SPOKEN_TEXT, type SpokenText } from "./announcements";
import { analyzeTurnTaking } from "./conversation";
import { SIGNAL_DETECTORS, type SpeechRequirement } from "./detectors";
import { createToolWaitFinder, toRecordingClock } from "./log-times";
import { findSpanAt } from "./spans";
import { summarizeSignal } from "./summary";
import { buildTurns, findResponseGaps } from "./turns";
import type { IntentClassifier, SignalFindings, SignalMeasurements } from "./types";

export interface SignalInput {
  measurements: Measurements;
  /** On its own clock, not yet the recording's. */
  log: CallLog | null;
  thresholds: Thresholds;
  intentOf?: IntentClassifier;
  spokenText?: SpokenText;
}

/** Turns, gaps, overlaps and flags from stored measurements. It reads no audio. */
export function interpretSignal({
  measurements,
  log: inputLog,
  thresholds,
  intentOf = () => null,
  spokenText = NO_SPOKEN_TEXT,
}: SignalInput): SignalFindings {
  const { signal, duration_ms: durationMs } = measurements;
  const log = inputLog && toRecordingClock(inputLog, signal.clock);
  const findToolWait = createToolWaitFinder(log);
  const announcements = findAnnouncements(signal, durationMs, spokenText);
  const conversation = analyzeTurnTaking(signal, thresholds, intentOf, announcements);
  const gaps = findResponseGaps(conversation, findToolWait).filter(
    (gap) => !findSpanAt(announcements.transfers, gap.start_ms),
  );
  const turns = buildTurns(signal, conversation, gaps, thresholds);
  const context = { signal, durationMs, log, thresholds, conversation, turns, gaps, findToolWait, spokenText };

  const { unmetRequirements, reason } = findUnmetRequirements(signal);
  const skipped = SIGNAL_DETECTORS.filter(({ needs }) => unmetRequirements.includes(needs));
  const flags = SIGNAL_DETECTORS.filter((detector) => !skipped.includes(detector))
    .flatMap(({ kind, detect }) => detect(context).map((finding) => ({ kind, ...finding })))
    .sort(compareByStart);
  const not_measured: NotMeasured[] =
    skipped.length > 0 ? [{ layer: "signal", checks: ["timing", ...skipped.map(({ kind }) => kind)], reason }] : [];
  const caveats = [
    ...(log?.timing_caveat ? [{ kind: "estimated-timing", message: log.timing_caveat }] : []),
    ...(log?.caveats ?? []).map((message) => ({ kind: "log-caveat", message })),
  ];

  return {
    log,
    announcements,
    health: [...signal.health, ...caveats],
    not_measured,
    turns,
    response_gaps: gaps,
    overlaps: conversation.overlaps,
    summary: summarizeSignal(signal, turns),
    flags,
  };
}

function findUnmetRequirements(signal: SignalMeasurements): { unmetRequirements: SpeechRequirement[]; reason: string } {
  // A tone in place of all speech is still something to check.
  const isEmpty = (ch: Speaker) =>
    signal.speech[ch].length === 0 && !signal.not_speech[ch].some(({ kind }) => kind === "tone");
  if (SPEAKERS.every(isEmpty)) {
    return { unmetRequirements: SIGNAL_DETECTORS.map(({ needs }) => needs), reason: "There is no speech to measure." };
  }
  if (!signal.separate_speakers) {
    return {
      unmetRequirements: ["both", "caller", "agent"],
      reason: "Both speakers share one channel, so timing and each speaker's own level cannot be measured.",
    };
  }
  const silentSpeaker = SPEAKERS.find((ch) => signal.speech[ch].length === 0);
  if (!silentSpeaker) return { unmetRequirements: [], reason: "" };
  return {
    unmetRequirements:
      silentSpeaker === "agent" && isEmpty("agent") ? ["both", "agent", "agent-or-mix"] : ["both", silentSpeaker],
    reason: `There is no speech from the ${silentSpeaker}, so timing cannot be measured.`,
  };
}
