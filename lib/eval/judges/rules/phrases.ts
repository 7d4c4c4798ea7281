import { formatClock } from "@/lib/shared/format";
import { hasOverlap, type Span } from "../../span";
import { type ConversationLine, isPlayed, joinPartTexts } from "../lines";
import {
  FALLBACK_FLAG_DURATION_MS,
  FORBIDDEN_PHRASE_CONFIDENCE,
  INAUDIBLE_PHRASE_CONFIDENCE,
  LATE_PHRASE_CONFIDENCE,
  MAX_UNCONFIRMED_WORD_FRACTION,
  MIN_UNCONFIRMED_WORDS,
  MISSING_PHRASE_CONFIDENCE,
  RECOGNIZED_PHRASE_CONFIDENCE,
  UNPLAYED_PHRASE_CONFIDENCE,
} from "../parameters";
import type { PhraseRule } from "../settings";
import type { RuleCheck, RuleViolation } from "../types";
import { type ConversationWord, computeEnclosingSpan, findPhrase } from "../words";

export interface AgentText {
  /** The logged words, played or not, plus the recognized words that no logged line covers. */
  written: ConversationWord[];
  /** The recognized words only. */
  recognized: ConversationWord[];
  speech: Span[];
  /** Whether some of the agent's speech is in neither the log nor the independent transcript. */
  incomplete: boolean;
  duration_ms: number;
}

interface Occurrence extends Span {
  phrase: string;
  words: ConversationWord[];
}

function findOccurrences(words: ConversationWord[], { phrases }: PhraseRule, loosely = false): Occurrence[] {
  return phrases
    .flatMap((phrase) =>
      findPhrase(words, phrase, { loosely }).map((match) => ({
        phrase,
        words: match.words,
        ...computeEnclosingSpan(match.words),
      })),
    )
    .sort((a, b) => a.start_ms - b.start_ms);
}

function getPlaybackState({ words }: Occurrence): "played" | "unchecked" | "unplayed" | "not-heard" {
  if (!words.every(isPlayed)) return "unplayed";
  if (words.some(({ state }) => state === "unchecked")) return "unchecked";
  const unconfirmedCount = words.filter(({ state }) => state === "unconfirmed").length;
  return unconfirmedCount >= MIN_UNCONFIRMED_WORDS && unconfirmedCount > words.length * MAX_UNCONFIRMED_WORD_FRACTION
    ? "not-heard"
    : "played";
}

function formatUndecidedReason({ name }: PhraseRule): string {
  return `Not all of the agent's words are known, so “${name}” could not be checked.`;
}

/** The span of the enclosing lines, since unplayed words have no times of their own. */
function getLinesSpan({ words }: Occurrence): Span {
  return computeEnclosingSpan(words.map(({ line }) => line));
}

export function checkRequiredPhrase(
  rule: PhraseRule,
  { written, recognized, speech, incomplete, duration_ms }: AgentText,
): RuleCheck {
  const check = { id: rule.id, name: rule.name, breaches: [] };
  const createFailedCheck = (
    { start_ms, end_ms }: Span,
    confidence: number,
    message: string,
    phrase: string,
  ): RuleCheck => ({
    ...check,
    breaches: [{ start_ms, end_ms, severity: rule.severity, confidence, message, evidence: { phrase } }],
  });
  const logged = findOccurrences(written, rule);
  // The log has the agent's exact words, so an approximate match counts only in speech that was not logged.
  const unlogged = written.filter(({ line }) => line.source === "audio");
  const spoken = [
    ...logged.filter((found) => ["played", "unchecked"].includes(getPlaybackState(found))),
    ...findOccurrences(recognized, rule),
    ...findOccurrences(unlogged, rule, true),
  ].sort((a, b) => a.start_ms - b.start_ms);

  const inTime = spoken.filter(({ start_ms }) => rule.within_s === null || start_ms <= rule.within_s * 1000);
  if (inTime.some((found) => getPlaybackState(found) === "played")) return check;
  if (inTime.length > 0) {
    return { ...check, undecided: `The log has the phrase for “${rule.name}”, but the audio was not checked for it.` };
  }
  const [late] = spoken;
  if (late && rule.within_s !== null) {
    const message = `“${late.phrase}” came at ${formatClock(late.start_ms)}; it is due by ${formatClock(rule.within_s * 1000)}.`;
    return createFailedCheck(late, LATE_PHRASE_CONFIDENCE, message, late.phrase);
  }
  const [firstLogged] = logged;
  if (firstLogged) {
    return getPlaybackState(firstLogged) === "unplayed"
      ? createFailedCheck(
          getLinesSpan(firstLogged),
          UNPLAYED_PHRASE_CONFIDENCE,
          `“${firstLogged.phrase}” is in the log, but was never played in full.`,
          firstLogged.phrase,
        )
      : createFailedCheck(
          getLinesSpan(firstLogged),
          INAUDIBLE_PHRASE_CONFIDENCE,
          `“${firstLogged.phrase}” is in the log, but cannot be heard in the recording.`,
          firstLogged.phrase,
        );
  }
  if (incomplete) {
    return { ...check, undecided: formatUndecidedReason(rule) };
  }
  const [phrase = ""] = rule.phrases;
  const opening = speech[0] ?? { start_ms: 0, end_ms: Math.min(FALLBACK_FLAG_DURATION_MS, duration_ms) };
  const others = rule.phrases.length > 1 ? " or another accepted wording" : "";
  const confidence = unlogged.length > 0 ? RECOGNIZED_PHRASE_CONFIDENCE : MISSING_PHRASE_CONFIDENCE;
  return createFailedCheck(opening, confidence, `The agent never said “${phrase}”${others}.`, phrase);
}

export function checkForbiddenPhrase(rule: PhraseRule, { written, incomplete }: AgentText): RuleCheck {
  const found = findOccurrences(written.filter(isPlayed), rule);
  const breaches = found
    .filter((occurrence, index) => !found.slice(0, index).some((earlier) => hasOverlap(earlier, occurrence)))
    .map(({ start_ms, end_ms, phrase, words }): RuleViolation => {
      const lines = [...new Set<ConversationLine>(words.map(({ line }) => line))];
      return {
        start_ms,
        end_ms,
        severity: rule.severity,
        confidence: lines.every(({ source }) => source === "log")
          ? FORBIDDEN_PHRASE_CONFIDENCE
          : RECOGNIZED_PHRASE_CONFIDENCE,
        message: `The agent said “${phrase}”, which is forbidden.`,
        evidence: { phrase, said: joinPartTexts(lines.flatMap(({ parts }) => parts.filter(isPlayed))) },
      };
    });
  const undecided = incomplete ? formatUndecidedReason(rule) : undefined;
  return { id: rule.id, name: rule.name, breaches, undecided };
}
