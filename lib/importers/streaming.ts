import type { LogEvent, LogEventOf } from "@/lib/eval/call-log";
import { estimateSpeechDurationMs, getEventText, withEventText } from "./events";

type LiveEvent = LogEventOf<"stt_live" | "agent_text">;

/** Deltas of one utterance arrive within this interval. */
const MAX_FRAGMENT_GAP_MS = 500;
/** A delta that completes a word may arrive this late. */
const MAX_MID_WORD_GAP_MS = 1500;
const MAX_MEAN_FRAGMENT_LENGTH = 20;
const MIN_WORD_RUN_LENGTH = 4;
const MAX_INTERIM_DELAY_MS = 2500;
/** Nobody says a text in less than this fraction of its usual duration. */
const FASTEST_SPEECH_FRACTION = 0.6;

const SENTENCE_END = /[.?!]\s{0,4}$/;
const DICTATED_CHARACTER = /^\s*(?:\d+|\p{L}|zero|oh|one|two|three|four|five|six|seven|eight|nine)[\s.,]*$/iu;

const hasEdgeWhitespace = (text: string) => text !== text.trim();

/** Joins streaming deltas into utterances. `events` must still have their original whitespace. */
export function joinFragments(events: LogEvent[]): LogEvent[] {
  const runs = findRuns(events, (previous, next, isAdjacent) => {
    const gapMs = getGapMs(previous, next);
    if (gapMs === undefined) return isAdjacent;
    const [before, after] = [getEventText(previous), getEventText(next)];
    const completesWord = /^\s/.test(before) && /\p{L}$/u.test(before.slice(-1)) && /^\p{Ll}/u.test(after);
    return gapMs <= (completesWord ? MAX_MID_WORD_GAP_MS : MAX_FRAGMENT_GAP_MS);
  }).filter(hasFragmentTexts);
  const hasDeltaSpacing = (run: LiveEvent[]) => run.some((event) => hasEdgeWhitespace(getEventText(event)));
  // A one-word utterance such as "Ye", "s." has no whitespace of its own to show that it was streamed.
  const streamedSources = new Set(
    runs.filter((run) => run.length > 2 && hasDeltaSpacing(run)).map(([first]) => first?.src),
  );

  const replacements = new Map<LogEvent, LogEvent[]>();
  for (const run of runs) {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last) continue;
    const isDeltaRun = hasDeltaSpacing(run) || streamedSources.has(first.src);
    if (!isDeltaRun && !isWordRun(run)) continue;
    const t_ms = first.src === "stt_live" && last.end_ms === undefined ? last.t_ms : first.t_ms;
    const text = run.map(getEventText).join(isDeltaRun ? "" : " ");
    for (const event of run) replacements.set(event, []);
    replacements.set(first, [withEventText({ ...last, t_ms }, text)]);
  }
  return events.flatMap((event) => replacements.get(event) ?? event);
}

/** Drops each unmarked interim result that the same speaker's next event extends. */
export function dropInterimResults(events: LogEvent[]): LogEvent[] {
  const runs = findRuns(events, (previous, next, isAdjacent) => isAdjacent && isRevisedBy(previous, next));
  const replacements = new Map<LogEvent, LogEvent[]>();
  for (const run of runs) {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || !isInterimRun(run, first, last)) continue;
    for (const event of run) replacements.set(event, []);
    // Caller text is timestamped after its speech, and agent text before it.
    if (last.src === "stt_live") replacements.set(last, [last]);
    else replacements.set(first, [{ ...last, t_ms: first.t_ms }]);
  }
  return events.flatMap((event) => replacements.get(event) ?? event);
}

/** Returns the runs of two or more events by one speaker in which each event `continues` the one before. */
function findRuns(
  events: LogEvent[],
  continues: (previous: LiveEvent, next: LiveEvent, isAdjacent: boolean) => boolean,
): LiveEvent[][] {
  const runs: LiveEvent[][] = [];
  const openRuns = new Map<string, LiveEvent[]>();
  let latest: LiveEvent | undefined;
  for (const event of events) {
    if (event.src !== "stt_live" && event.src !== "agent_text") continue;
    const key = `${event.src} ${event.ch}`;
    const run = openRuns.get(key);
    const previous = run?.at(-1);
    const isOpen =
      previous && !(previous.src === "agent_text" && previous.interrupted) && !hasPlayed(previous) && !hasPlayed(event);
    if (run && isOpen && continues(previous, event, previous === latest)) run.push(event);
    else {
      const newRun = [event];
      runs.push(newRun);
      openRuns.set(key, newRun);
    }
    latest = event;
  }
  return runs.filter((run) => run.length > 1);
}

function hasPlayed(event: LiveEvent): boolean {
  return event.src === "agent_text" && event.played !== undefined;
}

function getGapMs(previous: LiveEvent, next: LiveEvent): number | undefined {
  const previousMs = previous.end_ms ?? previous.t_ms;
  return previousMs === undefined || next.t_ms === undefined ? undefined : next.t_ms - previousMs;
}

/** Whole sentences, repeats of one word and dictated characters are separate utterances, however close. */
function hasFragmentTexts(run: LiveEvent[]): boolean {
  const texts = run.map(getEventText);
  return (
    texts.join("").length <= MAX_MEAN_FRAGMENT_LENGTH * texts.length &&
    !texts.slice(0, -1).every((text) => SENTENCE_END.test(text)) &&
    new Set(texts.map((text) => getWords(text).join())).size > 1 &&
    !texts.every((text) => DICTATED_CHARACTER.test(text))
  );
}

/** One event per word, as word timestamps and some speech synthesizers give. */
function isWordRun(run: LiveEvent[]): boolean {
  return (
    run.length >= MIN_WORD_RUN_LENGTH &&
    run.every((event) => event.t_ms !== undefined && !/\s/.test(getEventText(event)))
  );
}

function getWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}'’]+/gu) ?? [];
}

function isRevisedBy(previous: LiveEvent, next: LiveEvent): boolean {
  const gapMs = getGapMs(previous, next) ?? 0;
  // Spans that do not overlap are separate speech.
  if (previous.end_ms !== undefined && gapMs >= 0) return false;
  if (gapMs > MAX_INTERIM_DELAY_MS + estimateSpeechDurationMs(getEventText(next))) return false;
  const [before, after] = [getWords(getEventText(previous)), getWords(getEventText(next))];
  if (before.length > after.length || new Set(after).size === 1) return false;
  // A recognizer may still change the last word of an interim result.
  const stableWords = before.length >= 3 && before.length < after.length ? before.slice(0, -1) : before;
  return stableWords.every((word, index) => word === after[index]);
}

/** A caller who restarts a sentence also extends it, but takes the time to say both. */
function isInterimRun(run: LiveEvent[], first: LiveEvent, last: LiveEvent): boolean {
  const wordCounts = new Set(run.map((event) => getWords(getEventText(event)).length));
  if (wordCounts.size !== 2) return wordCounts.size > 2;
  const firstText = getEventText(first);
  const gapMs = getGapMs(first, last);
  if (gapMs)
    return (
      gapMs < FASTEST_SPEECH_FRACTION * estimateSpeechDurationMs(getEventText(first.src === "stt_live" ? last : first))
    );
  return getWords(firstText).length > 1 && getEventText(last).startsWith(firstText) && !/[.?!…—-]$/.test(firstText);
}
