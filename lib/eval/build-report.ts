import { type CallLog, listUnsupportedChecks } from "./call-log";
import { dropSymptomFlags } from "./distinct-flags";
import type { Flag } from "./flags";
import { interpretJudges } from "./judges/interpret";
import type { Measurements } from "./measurements";
import { computeSpeakerQuality, computeTurnQuality } from "./quality/interpret";
import type { Report } from "./report";
import type { EvalSettings } from "./settings";
import { interpretSignal } from "./signal/interpret";
import { SIGNAL_MODEL } from "./signal/model-name";
import { findSpanAt } from "./signal/spans";
import { compareByStart, hasOverlap } from "./span";
import { mergeTimeline } from "./timeline/events";
import { createSpokenText } from "./timeline/lines";
import { validateCall } from "./validation/validate";
import { withholdInvalidResults } from "./validation/withhold";
import { createIntentClassifier } from "./words/intent";
import { interpretWords } from "./words/interpret";
import { getCallLanguage } from "./words/language";

export interface ReportInput {
  callId: string;
  measurements: Measurements;
  log: CallLog | null;
  settings: EvalSettings;
}

/** Applies thresholds and rules to stored measurements. It runs no model and reads no audio. */
export function buildReport({ callId, measurements, log, settings }: ReportInput): Report {
  const { thresholds } = settings;
  const language = getCallLanguage(log);
  const validation = validateCall(measurements, log, { language, keyTerms: settings.words.key_terms });
  const signal = interpretSignal({
    measurements: { ...measurements, signal: { ...measurements.signal, health: validation.health } },
    log: validation.log,
    thresholds,
    intentOf: createIntentClassifier(measurements),
    spokenText: createSpokenText(validation.lineAlignment),
  });
  const words = interpretWords({ measurements, signal, validation, settings });
  const isAboutAgent = (flag: Flag) =>
    !validation.unreliableSpans.some((span) => hasOverlap(span, flag)) &&
    !findSpanAt(signal.announcements.transfers, flag.start_ms);
  const measuredFlags = dropSymptomFlags([...signal.flags, ...words.flags].filter(isAboutAgent));
  const isTruncated = validation.unreliableSpans.length > 0;
  const judges = interpretJudges({ measurements, events: words.events, isTruncated, settings });

  const report = withholdInvalidResults({
    call_id: callId,
    started_at: log?.t0_utc ?? null,
    language,
    duration_ms: measurements.duration_ms,
    audio: measurements.audio,
    caller_channel: measurements.signal.caller_channel,
    separate_speakers: measurements.signal.separate_speakers,
    clock: measurements.signal.clock,
    health: [...signal.health, ...words.health],
    not_measured: [
      ...measurements.skipped,
      ...signal.not_measured,
      ...words.not_measured,
      ...judges.not_measured,
      ...listUnsupportedChecks(log),
    ],
    turns: signal.turns.map((turn) => ({ ...turn, quality: computeTurnQuality(measurements.quality, turn) })),
    response_gaps: signal.response_gaps,
    overlaps: signal.overlaps,
    flags: [...measuredFlags, ...judges.flags].sort(compareByStart),
    events: words.events,
    signal: signal.summary,
    quality: {
      caller: computeSpeakerQuality(measurements.quality, "caller"),
      agent: computeSpeakerQuality(measurements.quality, "agent"),
    },
    words: words.summary,
    judges: judges.summary,
    provenance: {
      models: { signal: SIGNAL_MODEL, quality: measurements.quality?.model, words: measurements.words?.model },
      parameters: measurements.parameter_hashes,
      quantization: measurements.words?.quantization,
      thresholds,
    },
  });
  return { ...report, events: mergeTimeline(report.events, report.turns, report.flags) };
}
