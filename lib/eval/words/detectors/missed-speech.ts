import { formatDuration } from "@/lib/shared/format";
import { computeConfidence } from "../../signal/detectors/detector";
import {
  computeCoveredMs,
  findOverlappingSpans,
  findUncoveredSpans,
  joinSpans,
  sumDurationsMs,
} from "../../signal/spans";
import { expandSpan, getDurationMs, hasOverlap, type Span } from "../../span";
import { alignTokens } from "../../text/align";
import { normalizeText } from "../../text/normalize";
import { countRunTokens, getRecognizedSpan, getRunRange, listDifferences } from "../../timeline/differences";
import { type AlignedLine, getSpeechChannel } from "../../timeline/lines";
import { isFalseStart } from "../corrections";
import {
  MIN_REPLAY_MATCH_FRACTION,
  MISSED_SPEECH_CONFIDENCE_OFFSET_TOKENS,
  MISSED_SPEECH_CONFIDENCE_SCALE_TOKENS,
  MISSED_SPEECH_CONTINUITY_GAP_MS,
  MISSED_SPEECH_MERGE_GAP_MS,
  REPLAY_SEARCH_RADIUS_MS,
} from "../parameters";
import { getTextSourceName, quoteLineText, type WordsDetector } from "./detector";

export const detectMissedSpeech: WordsDetector = (context, ch) => {
  const { signal, thresholds, options } = context;
  const { separate_speakers } = signal;
  // On one channel, unlogged speech could be anyone's, so it is reported once and only if both speakers' lines are checked.
  if (!separate_speakers && (ch === "agent" || !context.checkableLines.some((line) => line.ch === "agent"))) return [];

  // The phone system plays a recorded notice, so no log is expected to hold it.
  const notices = ch === "agent" ? context.findings.announcements.notices : [];
  const excludeNotices = (span: Span) => findUncoveredSpans(notices, span);
  const speech = signal.speech[ch].flatMap(excludeNotices);
  const lines = context.lines.filter((line) => line.range && getSpeechChannel(line.ch, signal) === ch);
  const logged = joinSpans(
    lines.map((line) => line.span),
    0,
  );
  const outside = speech.flatMap((span) => findUncoveredSpans(logged, span));
  if (sumDurationsMs(outside) * 100 > sumDurationsMs(speech) * (100 - thresholds.log_coverage)) return [];

  const unlogged = joinSpans(
    [
      ...outside,
      ...lines
        .filter((line) => context.checkableLines.includes(line))
        .flatMap(findOmissions)
        .flatMap(excludeNotices),
    ],
    0,
  );
  return joinSpans(unlogged, MISSED_SPEECH_MERGE_GAP_MS).flatMap((span) => {
    const parts = findOverlappingSpans(unlogged, span);
    const speech_ms = parts.reduce((sum, part) => sum + computeCoveredMs(speech, part), 0);
    const recognized = findOverlappingSpans(context.recognized[ch].words, span)
      .filter((word) => computeCoveredMs(parts, word) > getDurationMs(word) / 2)
      .map((word) => word.text)
      .join(" ");
    const { tokens, entities } = normalizeText(recognized, options);
    // A recognizer often transcribes a laugh or a cough as a single word.
    const isSpeech = tokens.length > 1 || entities.length > 0;
    const isLongEnough =
      Math.max(speech_ms, ...joinSpans(parts, MISSED_SPEECH_CONTINUITY_GAP_MS).map(getDurationMs)) >=
      thresholds.missed_speech_ms;
    if (!isLongEnough || !isSpeech || isFalseStart(recognized, options) || isReplay(span, tokens, lines)) return [];
    if (signal.repeats[ch].some((copy) => hasOverlap({ ...copy, start_ms: copy.start_ms - copy.lag_ms }, span)))
      return [];
    return {
      ...span,
      ch,
      severity: ch === "caller" || entities.length > 0 ? "major" : "minor",
      confidence: computeConfidence(
        tokens.length - MISSED_SPEECH_CONFIDENCE_OFFSET_TOKENS,
        MISSED_SPEECH_CONFIDENCE_SCALE_TOKENS,
      ),
      message: `${formatDuration(getDurationMs(span))} of speech is missing from the ${separate_speakers ? getTextSourceName(ch) : "log"}: ${quoteLineText(recognized)}.`,
      evidence: { heard: recognized, speech_ms },
    };
  });
};

/** The spans of two or more consecutive recognized words that the line lacks. */
function findOmissions(line: AlignedLine): Span[] {
  const { comparison } = line;
  if (!comparison) return [];
  return listDifferences(comparison)
    .filter(({ logged, recognized }) => countRunTokens(logged) === 0 && countRunTokens(recognized) > 1)
    .map(({ recognized }) => getRecognizedSpan(line, getRunRange(comparison.hypothesis.tokens, recognized)));
}

/** Whether the speech repeats a nearby agent line, as after a restart or a stutter. That is not an omission. */
function isReplay(span: Span, tokens: { text: string }[], lines: AlignedLine[]): boolean {
  const nearbyLines = lines.filter(
    (line) => line.ch === "agent" && hasOverlap(expandSpan(span, REPLAY_SEARCH_RADIUS_MS), line.span),
  );
  const listMatches = (line: AlignedLine) =>
    alignTokens(line.comparison?.reference.tokens ?? [], tokens).filter(({ op }) => op === "match");
  return nearbyLines.some((line) => listMatches(line).length >= MIN_REPLAY_MATCH_FRACTION * tokens.length);
}
