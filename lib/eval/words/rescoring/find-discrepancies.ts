import { type CallLog, hasGeneratedAgentText } from "../../call-log";
import { LANGUAGE_MENU } from "../../signal/announcements";
import type { Span } from "../../span";
import { hasRangeOverlap } from "../../text/ranges";
import type { TextOptions, TextRange } from "../../text/types";
import { getRecognizedSpan } from "../../timeline/differences";
import { type AlignedLine, getLineKey } from "../../timeline/lines";
import { findAbsentWords } from "./absences";
import type { Discrepancy, DiscrepancyDraft } from "./discrepancy";
import { findCorrectedEntities, findDifferingEntities } from "./entities";

/**
 * The discrepancies to rescore in `line`. An entity that playback truncated is an absence and not a different value.
 */
export function findDiscrepancies(line: AlignedLine, options: TextOptions): Discrepancy[] {
  const { comparison } = line;
  if (!comparison || !line.range) return [];
  const absences = line.ch === "agent" ? findAbsentWords(line, comparison) : [];
  const corrections = line.ch === "caller" ? findCorrectedEntities(comparison, options) : [];
  const isCovered = ({ subject }: DiscrepancyDraft) =>
    [...absences, ...corrections].some(
      (other) => hasRangeOverlap(other.subject, subject) && other.subject.end >= subject.end,
    );
  const others = findDifferingEntities(comparison).filter((draft) => !isCovered(draft));

  const menus = line.ch === "agent" ? findLanguageMenus(line.text) : [];
  const isScorable = ({ subject }: DiscrepancyDraft) =>
    !menus.some((menu) => menu.start <= subject.start && subject.end <= menu.end);

  return [...absences, ...corrections, ...others].filter(isScorable).map((draft) => ({
    ...draft,
    key: `${getLineKey(line)}:${draft.kind}:${draft.subject.start}-${draft.subject.end}`,
    line,
    span: getDiscrepancySpan(line, draft),
  }));
}

/** The sentences that offer another language, which an English model cannot score. */
function findLanguageMenus(text: string): TextRange[] {
  return [...text.matchAll(/[^.?!]+[.?!]*/g)]
    .filter(([sentence]) => LANGUAGE_MENU.test(sentence))
    .map(({ 0: sentence, index }) => ({ start: index, end: index + sentence.length }));
}

function getDiscrepancySpan(
  line: AlignedLine,
  { kind, recognized, recognizedEntity, corrected }: DiscrepancyDraft,
): Span {
  const span = getRecognizedSpan(line, (!corrected && recognizedEntity) || recognized);
  // An entity with no recognized text has an empty span, so the line's span is used.
  return kind === "entity" && span.start_ms === span.end_ms ? line.span : span;
}

/**
 * The lines that can be checked against the audio: transcribed, in the call's language and inside the recording. Agent
 * lines must also be generated text, since a transcription's errors are not the agent's.
 */
export function filterCheckableLines(
  lines: AlignedLine[],
  log: CallLog | null,
  foreign: Record<string, string>,
  durationMs: number,
): AlignedLine[] {
  const isRecorded = ({ range, span, event }: AlignedLine) =>
    range || (span.start_ms < durationMs && (event.t_ms ?? 0) >= 0);
  const checksAgent = log !== null && hasGeneratedAgentText(log);
  return lines.filter(
    (line) =>
      line.comparison && (line.ch === "caller" || checksAgent) && !foreign[getLineKey(line)] && isRecorded(line),
  );
}
