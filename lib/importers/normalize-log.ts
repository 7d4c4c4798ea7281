import type { CallLog, LogEvent } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { formatCount } from "@/lib/shared/format";
import { getEventText, withEventText } from "./events";
import { checkCount } from "./limits";
import { extractSpeech } from "./speech-text";
import { dropInterimResults, joinFragments } from "./streaming";
import { DAY_MS } from "./times";

/** Normalizes every importer's result: checks the limits, applies `normalizeEvents` and removes undefined fields. */
export function normalizeLog(log: CallLog): CallLog {
  checkCount(log.events.length, "events");
  checkCount(
    log.events.reduce((sum, event) => sum + getEventText(event).length, 0),
    "characters of speech",
  );
  const caveats = log.caveats?.length ? log.caveats : undefined;
  return omitUndefined({
    ...log,
    call_id: log.call_id?.trim() || undefined,
    caveats,
    events: normalizeEvents(log.events),
  });
}

/** Returns `events` in time order with whole milliseconds, one event per utterance, and only speech as text. */
export function normalizeEvents(events: LogEvent[]): LogEvent[] {
  // Fragments are joined before markup is removed, because a tag can span several of them.
  const utterances = joinFragments(sortByTime(events.map(roundTimes)))
    .map(removeMarkup)
    .filter((event) => event.src === "tool" || getEventText(event) !== "");
  return dropInterimResults(sortByTime(utterances)).map(omitUndefined);
}

function sortByTime(events: LogEvent[]): LogEvent[] {
  if (events.some(({ t_ms }) => t_ms === undefined)) return events;
  return events.toSorted((a, b) => (a.t_ms ?? 0) - (b.t_ms ?? 0));
}

function roundTimes(event: LogEvent): LogEvent {
  const t_ms = roundOffset(event.t_ms);
  const end = roundOffset(event.end_ms);
  const timed = { ...event, t_ms, end_ms: t_ms !== undefined && end !== undefined && end > t_ms ? end : undefined };
  if (timed.src !== "tool") return timed;
  const { latency_ms } = timed;
  return { ...timed, latency_ms: latency_ms === undefined || latency_ms < 0 ? undefined : Math.round(latency_ms) };
}

function roundOffset(ms: number | undefined): number | undefined {
  if (ms === undefined) return undefined;
  if (Math.abs(ms) <= DAY_MS) return Math.round(ms) || 0;
  throw new InputError(
    `An event is at ${formatCount(ms)} ms, more than a day from the start. Times must count from the start of the recording.`,
  );
}

function removeMarkup(event: LogEvent): LogEvent {
  if (event.src !== "agent_text") return withEventText(event, extractSpeech(getEventText(event)));
  const { generated, played } = event;
  return { ...event, generated: extractSpeech(generated, true), played: played && extractSpeech(played, true) };
}

function omitUndefined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
