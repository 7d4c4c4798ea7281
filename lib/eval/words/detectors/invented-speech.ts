import { computeCoveredMs } from "../../signal/spans";
import { type AlignedLine, getLineKey, getSpeechChannel } from "../../timeline/lines";
import {
  INVENTED_PHRASE_CONFIDENCE,
  INVENTED_UNTIMED_DISCOUNT_CONFIDENCE,
  INVENTED_WORD_CONFIDENCE,
  MIN_INVENTED_PHRASE_WORDS,
  MIN_SPOKEN_WORD_MS,
} from "../parameters";
import { quoteLineText, type WordsDetector, type WordsDetectorContext } from "./detector";

export const detectInventedSpeech: WordsDetector = (context, ch) =>
  context.checkableLines
    .filter(
      (line) =>
        line.ch === ch && countLineWords(line) >= context.thresholds.invented_words && isWithoutSpeech(context, line),
    )
    .map((line) => {
      const isPhrase =
        countLineWords(line) >= MIN_INVENTED_PHRASE_WORDS || line.comparison?.reference.entities.length !== 0;
      return {
        ...line.span,
        ch,
        severity: isPhrase ? "major" : "minor",
        confidence:
          (isPhrase ? INVENTED_PHRASE_CONFIDENCE : INVENTED_WORD_CONFIDENCE) -
          (line.event.t_ms === undefined ? INVENTED_UNTIMED_DISCOUNT_CONFIDENCE : 0),
        message: `The transcript has ${quoteLineText(line.text)} with no speech behind it.`,
        evidence: { logged: line.text, speech_ms: getSpeechMs(context, line) },
      };
    });

function isWithoutSpeech(context: WordsDetectorContext, line: AlignedLine): boolean {
  const wordCount = countLineWords(line);
  if (line.range) {
    const nothingMatches = line.comparison?.steps.every(({ op }) => op !== "match") ?? false;
    return (
      wordCount >= MIN_INVENTED_PHRASE_WORDS &&
      nothingMatches &&
      getSpeechMs(context, line) < wordCount * MIN_SPOKEN_WORD_MS
    );
  }
  if (context.words.faint_lines.includes(getLineKey(line))) return false;
  // Speech aligned to another line also counts, since a log may contain the same line twice.
  if (line.event.t_ms !== undefined) return getSpeechMs(context, line) < wordCount * MIN_SPOKEN_WORD_MS;
  return (
    !isRepeatOfNeighbor(context, line) && (context.signal.separate_speakers || wordCount >= MIN_INVENTED_PHRASE_WORDS)
  );
}

function isRepeatOfNeighbor({ lines }: WordsDetectorContext, line: AlignedLine): boolean {
  const speakerLines = lines.filter(({ ch }) => ch === line.ch);
  const getPaddedText = (other?: AlignedLine) =>
    ` ${other?.comparison?.reference.tokens.map(({ text }) => text).join(" ")} `;
  return [-1, 1].some((offset) =>
    getPaddedText(speakerLines[speakerLines.indexOf(line) + offset]).includes(getPaddedText(line)),
  );
}

/** Excludes "oh", which does not prompt a response from the agent. */
function countLineWords({ comparison }: AlignedLine): number {
  return comparison?.reference.tokens.filter(({ text }) => text !== "oh").length ?? 0;
}

function getSpeechMs({ signal }: WordsDetectorContext, line: AlignedLine): number {
  return computeCoveredMs(signal.speech[getSpeechChannel(line.ch, signal)], line.span);
}
