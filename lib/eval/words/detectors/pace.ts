import { computeConfidence } from "../../signal/detectors/detector";
import { computeCoveredMs, findOverlappingSpans, joinSpans, sumDurationsMs } from "../../signal/spans";
import type { Span, Speaker } from "../../span";
import { normalizeText } from "../../text/normalize";
import { hasRangeOverlap } from "../../text/ranges";
import { getSpeechChannel } from "../../timeline/lines";
import { MAX_PACE_PAUSE_MS, MIN_PACE_SPEECH_MS, PACE_CONFIDENCE_SCALE_FRACTION } from "../parameters";
import type { WordsDetector, WordsDetectorContext } from "./detector";

const DICTATED = /\d|@/;

export const detectPace: WordsDetector = (context, ch) => {
  const { pace_max_wpm, pace_min_wpm, pace_words } = context.thresholds;
  return listTurns(context, ch).flatMap(({ start_ms, end_ms }) => {
    const { words, speech_ms } = measureProse(context, ch, { start_ms, end_ms });
    if (words < pace_words || speech_ms < MIN_PACE_SPEECH_MS) return [];
    const wpm = Math.round((words * 60_000) / speech_ms);
    if (wpm <= pace_max_wpm && wpm >= pace_min_wpm) return [];
    const [limit, side] = wpm > pace_max_wpm ? [pace_max_wpm, "over"] : [pace_min_wpm, "under"];
    return {
      start_ms,
      end_ms,
      ch,
      severity: "minor",
      confidence: computeConfidence(Math.abs(wpm / limit - 1), PACE_CONFIDENCE_SCALE_FRACTION),
      message: `The agent speaks at ${wpm} words a minute, ${side} the limit of ${limit}.`,
      evidence: { words_per_minute: wpm, words, speech_ms },
    };
  });
};

/** On one channel, a speaker's turns are known only from their lines. */
function listTurns({ signal, findings, lines }: WordsDetectorContext, ch: Speaker): Span[] {
  if (signal.separate_speakers) return findings.turns.filter((turn) => turn.ch === ch);
  return lines.filter((line) => line.ch === ch && line.range).map((line) => line.span);
}

/** The word count and speaking time of `turn`, excluding long pauses, spellings and numbers. */
function measureProse(
  { recognized, signal, options }: WordsDetectorContext,
  ch: Speaker,
  turn: Span,
): { words: number; speech_ms: number } {
  const turnWords = findOverlappingSpans(recognized[ch].words, turn);
  const offset = turnWords[0]?.start ?? 0;
  const dictated = normalizeText(recognized[ch].text.slice(offset, turnWords.at(-1)?.end ?? 0), options)
    .entities.filter(({ kind, value }) => kind === "spelling" || kind === "code" || DICTATED.test(value))
    .map(({ start, end }) => ({ start: start + offset, end: end + offset }));
  const prose = turnWords.filter((word) => !dictated.some((range) => hasRangeOverlap(range, word)));

  const runs = joinSpans(findOverlappingSpans(signal.speech[getSpeechChannel(ch, signal)], turn), MAX_PACE_PAUSE_MS);
  const exempt = dictated.flatMap((range) => recognized[ch].getSpan(range) ?? []);
  const untranscribed = findOverlappingSpans(recognized[ch].utterances, turn).filter(({ start, end }) => start === end);
  const exemptMs = exempt.reduce((sum, span) => sum + computeCoveredMs(runs, span), sumDurationsMs(untranscribed));
  // "Alright" is one word, however the recognizer writes it.
  const splitWordCount =
    prose
      .map(({ text }) => text)
      .join(" ")
      .match(/\ball right\b/gi)?.length ?? 0;
  return { words: prose.length - splitWordCount, speech_ms: computeCoveredMs(runs, turn) - exemptMs };
}
