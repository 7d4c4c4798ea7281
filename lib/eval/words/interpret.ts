import { hasGeneratedAgentText } from "../call-log";
import type { NotMeasured } from "../layers";
import type { Measurements } from "../measurements";
import type { EvalSettings } from "../settings";
import { roundToDigits } from "../signal/math";
import type { SignalFindings } from "../signal/types";
import { compareByStart, SPEAKERS, type Speaker } from "../span";
import { isEnglish } from "../text/normalize";
import type { DiffMarks } from "../timeline/diff";
import { buildAlignedEvents } from "../timeline/events";
import { type AlignedLine, getSpeechChannel } from "../timeline/lines";
import type { CallValidation } from "../validation/validate";
import { WORDS_DETECTORS, type WordsDetectorInput } from "./detectors";
import { createContestedMark, findContradictions } from "./detectors/contradictions";
import { getTextSourceName, type RescoredDiscrepancy, type WordsDetectorContext } from "./detectors/detector";
import { findAbsences } from "./detectors/unplayed-text";
import { checkRecognizerFamily } from "./family";
import { getCallLanguage } from "./language";
import { MAX_RESCORING_CONFIDENCE, MAX_SILENT_CHANNEL_LINES } from "./parameters";
import { filterCheckableLines, findDiscrepancies } from "./rescoring/find-discrepancies";
import { computeErrorRates } from "./summary";
import { summarizeTranscriptDifferences } from "./transcript-differences";
import type { WordsFindings, WordsSummary } from "./types";

interface WordsInput {
  measurements: Measurements;
  signal: SignalFindings;
  validation: CallValidation;
  settings: EvalSettings;
}

/** The timeline, error rates and flags from stored measurements. It reads no audio. */
export function interpretWords({ measurements, signal: findings, validation, settings }: WordsInput): WordsFindings {
  const { signal, words, duration_ms: durationMs } = measurements;
  const { log } = findings;
  const language = getCallLanguage(log);
  const options = { language, keyTerms: settings.words.key_terms };
  const { lineAlignment: alignment } = validation;
  const rates = computeErrorRates(alignment, words?.transcript.caller !== undefined, options);
  if (!words) {
    const events = buildAlignedEvents(log, alignment, () => ({ unplayed: [], contested: [] }));
    return { health: [], not_measured: [], summary: { ...rates, entities: null, cost_usd: 0 }, events, flags: [] };
  }

  const checkable = filterCheckableLines(alignment.lines, log, words.foreign_lines, durationMs);
  const discrepancies = checkable.flatMap((line) => findDiscrepancies(line, options));
  const rescoredDiscrepancies = discrepancies.flatMap((discrepancy): RescoredDiscrepancy | [] => {
    const result = words.verdicts[discrepancy.key];
    if (!result) return [];
    const confidence = roundToDigits(Math.min(MAX_RESCORING_CONFIDENCE, 1 / (1 + Math.exp(-result.margin))), 2);
    return { ...discrepancy, alternative: result.heard, margin: result.margin, confidence };
  });
  const tools = (log?.events ?? []).flatMap((event, index) => (event.src === "tool" ? { ...event, index } : []));
  const { thresholds } = settings;
  const context: WordsDetectorContext = {
    ...alignment,
    words,
    signal,
    findings,
    durationMs,
    thresholds,
    language,
    options,
    checkableLines: checkable,
    rescoredDiscrepancies,
    tools,
  };

  const checks = WORDS_DETECTORS.flatMap((detector) =>
    detector.speakers.map((ch) => ({ ...detector, ch, obstacle: getSkipReason(context, ch, detector.needs) })),
  );
  const flags = checks
    .filter(({ obstacle: skipReason }) => !skipReason)
    .flatMap(({ kind, detect, ch }) => detect(context, ch).map((finding) => ({ kind, ...finding })))
    .sort(compareByStart);
  const not_measured = [...new Set(checks.flatMap(({ obstacle: skipReason }) => skipReason ?? []))].map(
    (reason): NotMeasured => ({
      layer: "words",
      checks: [...new Set(checks.filter(({ obstacle: skipReason }) => skipReason === reason).map(({ kind }) => kind))],
      reason,
    }),
  );
  if (rescoredDiscrepancies.length < discrepancies.length) not_measured.push(describeUnscoredDiscrepancies(context));

  return {
    health: [
      ...(words.transcript.caller ? checkRecognizerFamily(words.model, log?.live_recogniser) : []),
      ...(log && !hasGeneratedAgentText(log) ? summarizeTranscriptDifferences(context) : []),
    ],
    not_measured,
    summary: { ...rates, entities: countCheckedEntities(context), cost_usd: words.cost_usd },
    events: buildAlignedEvents(log, alignment, createMarkLookup(context)),
    flags,
  };
}

/** Why a check cannot be made for a speaker, if it cannot. */
function getSkipReason(
  { words, signal, lines, findings }: WordsDetectorContext,
  ch: Speaker,
  needs: WordsDetectorInput[],
): string | null {
  const channel = getSpeechChannel(ch, signal);
  const lineCount = lines.filter((line) => line.ch === ch).length;
  if (needs.includes("recognized-text") && words.untranscribed[channel]) return words.untranscribed[channel];
  if (lineCount === 0 && (needs.includes("text") || !signal.separate_speakers)) {
    if (findings.health.some(({ kind }) => kind === "log-mismatch")) return "The log does not match the recording.";
    return findings.log
      ? `The log lacks the ${getTextSourceName(ch)}.`
      : "There is no call log to check against the audio.";
  }
  if (ch === "agent" && needs.includes("text") && findings.log && !hasGeneratedAgentText(findings.log)) {
    return "The transcript's agent lines are not declared to be the text that the agent meant to say.";
  }
  if (
    needs.includes("recognized-text") &&
    signal.speech[channel].length === 0 &&
    lineCount > MAX_SILENT_CHANNEL_LINES
  ) {
    return `The ${ch}'s side has text but no speech, so it may not have been recorded.`;
  }
  return null;
}

function describeUnscoredDiscrepancies({ language }: WordsDetectorContext): NotMeasured {
  const reason = isEnglish(language)
    ? "Some differences were not put to the audio. If the key terms have changed, evaluate the call again."
    : "Only English can be scored against the audio.";
  return { layer: "words", checks: ["misheard-entity", "misspoken-entity", "unplayed-text"], reason };
}

function countCheckedEntities(context: WordsDetectorContext): WordsSummary["entities"] {
  if (getSkipReason(context, "caller", ["text", "recognized-text"])) return null;
  const lines = context.checkableLines.filter(({ ch, range }) => ch === "caller" && range);
  return {
    checked: lines.reduce((sum, { comparison }) => sum + (comparison?.reference.entities.length ?? 0), 0),
    mismatched: findContradictions(context, "caller").length,
  };
}

function createMarkLookup(context: WordsDetectorContext): (line: AlignedLine) => DiffMarks {
  const contested = SPEAKERS.flatMap((ch) => findContradictions(context, ch));
  return (line) => ({
    unplayed:
      line.ch === "agent" && context.checkableLines.includes(line)
        ? findAbsences(context, line).map(({ range }) => range)
        : [],
    contested: contested
      .filter((contradiction) => contradiction.line === line)
      .map((contradiction) => createContestedMark(contradiction, context)),
  });
}
