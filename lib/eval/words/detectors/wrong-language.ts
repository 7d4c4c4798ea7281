import { computeConfidence } from "../../signal/detectors/detector";
import { getLineKey } from "../../timeline/lines";
import { getLanguageName } from "../language";
import { WRONG_LANGUAGE_CONFIDENCE_SCALE_WORDS } from "../parameters";
import { getTextSourceName, quoteLineText, type WordsDetector } from "./detector";

const WORD_SEGMENTER = new Intl.Segmenter("en", { granularity: "word" });

export const detectWrongLanguage: WordsDetector = ({ lines, words, language, thresholds }, ch) =>
  lines.flatMap((line) => {
    const lineLanguage = line.ch === ch && words.foreign_lines[getLineKey(line)];
    if (!lineLanguage) return [];
    const wordCount = [...WORD_SEGMENTER.segment(line.text)].filter(({ isWordLike }) => isWordLike).length;
    if (wordCount < thresholds.foreign_words) return [];
    return {
      ...line.span,
      ch,
      severity: "major",
      confidence: computeConfidence(wordCount, WRONG_LANGUAGE_CONFIDENCE_SCALE_WORDS),
      message: `The call is in ${getLanguageName(language)}, but the ${getTextSourceName(ch)} is in ${lineLanguage}: ${quoteLineText(line.text)}.`,
      evidence: { logged: line.text, language: lineLanguage, call_language: getLanguageName(language) },
    };
  });
