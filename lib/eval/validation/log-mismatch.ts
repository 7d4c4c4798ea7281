import type { CallLog } from "../call-log";
import {
  MISMATCH_MAX_CALL_OVERLAP_FRACTION,
  MISMATCH_MAX_CALLER_OVERLAP_FRACTION,
  MISMATCH_MAX_FOREIGN_FRACTION,
  MISMATCH_MAX_SCRIPTED_OVERLAP_FRACTION,
  MISMATCH_MIN_CALL_NGRAM_COUNT,
  MISMATCH_MIN_CALLER_NGRAM_COUNT,
  MISMATCH_NGRAM_WORD_COUNT,
} from "../signal/parameters";
import type { HealthFinding, SignalMeasurements } from "../signal/types";
import { SPEAKERS, type Speaker } from "../span";
import type { TextOptions } from "../text/types";
import { type AlignedLine, getSpeechChannel } from "../timeline/lines";
import type { WordsMeasurements } from "../words/types";
import { formatChannelSide } from "./roles";
import { measureSteadyLag } from "./timestamp-lag";
import {
  countSharedBigrams,
  extractNgrams,
  getLoggedTexts,
  getRecognizedTexts,
  hasDecisiveMargin,
} from "./word-overlap";

interface MismatchInput {
  log: CallLog;
  /** The log's lines, aligned to the speech. */
  lines: AlignedLine[];
  /** How many of them are not in the language that the call was transcribed in. */
  foreignLineCount: number;
  signal: SignalMeasurements;
  transcript: WordsMeasurements["transcript"];
  options: TextOptions;
}

/** The finding for a log whose words are not the recording's, or whose speakers are on each other's channels. */
export function findLogMismatch(input: MismatchInput): HealthFinding | null {
  const { log, lines, signal, transcript, options } = input;
  const { straight, crossed } = countSharedBigrams(log, transcript, options);
  if (signal.separate_speakers && hasDecisiveMargin(crossed, straight)) {
    return {
      kind: "log-mismatch",
      message: `The caller was set to the ${formatChannelSide(signal.caller_channel)} channel, which says the log's agent lines, so the log was not used. Swap the channels, or correct the log's speakers.`,
      suggestion: { caller_channel: 1 - signal.caller_channel },
    };
  }
  // Timestamps that follow the speech show that the log is this call's, however poorly it was transcribed.
  if (SPEAKERS.some((ch) => measureSteadyLag(lines, ch) !== null)) return null;
  // A transcription in the wrong language shares nothing with the right log either.
  if (input.foreignLineCount > MISMATCH_MAX_FOREIGN_FRACTION * lines.length) return null;
  const callOverlap = measureOverlap(input, SPEAKERS, MISMATCH_MIN_CALL_NGRAM_COUNT);
  const isMismatch =
    callOverlap <= MISMATCH_MAX_CALL_OVERLAP_FRACTION ||
    (callOverlap <= MISMATCH_MAX_SCRIPTED_OVERLAP_FRACTION &&
      measureOverlap(input, ["caller"], MISMATCH_MIN_CALLER_NGRAM_COUNT) <= MISMATCH_MAX_CALLER_OVERLAP_FRACTION);
  const message = "The log seems to be another call's: much of it is not said in the recording. It was not used.";
  return isMismatch ? { kind: "log-mismatch", message } : null;
}

/** The fraction of n-grams that the log and the audio share for `speakers`; 1 if there are under `minCount`. */
function measureOverlap(
  { log, signal, transcript, options }: MismatchInput,
  speakers: readonly Speaker[],
  minCount: number,
): number {
  const comparable = speakers.filter(
    (ch) => transcript[getSpeechChannel(ch, signal)] && getLoggedTexts(log, ch).length > 0,
  );
  const logged = extractNgrams(
    comparable.flatMap((ch) => getLoggedTexts(log, ch)),
    MISMATCH_NGRAM_WORD_COUNT,
    options,
  );
  const recognized = extractNgrams(
    comparable.flatMap((ch) => getRecognizedTexts(transcript, getSpeechChannel(ch, signal))),
    MISMATCH_NGRAM_WORD_COUNT,
    options,
  );
  // Relative to the shorter side, so that a partial log or a truncated recording still matches.
  const ngramCount = Math.min(logged.size, recognized.size);
  return ngramCount < minCount ? 1 : logged.intersection(recognized).size / ngramCount;
}
