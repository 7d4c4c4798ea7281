import type { CallLog, LogEvent } from "@/lib/eval/call-log";

const isReference = ({ src }: LogEvent) => src === "reference";
const isLive = (event: LogEvent) => !isReference(event);

/**
 * Merges two logs of one call. `later` takes precedence, except that `earlier` keeps its live events if `later` has
 * none, as in an audio-only delivery, and likewise its `reference` events.
 */
export function mergeLogs(earlier: CallLog, later: CallLog): CallLog {
  const keepsLive = !later.events.some(isLive);
  const live = keepsLive ? earlier.events.filter(isLive) : [];
  const reference = later.events.some(isReference) ? [] : earlier.events.filter(isReference);
  const transcript = keepsLive ? { ...later, ...earlier } : later;
  const hasNoNewEvents = later.events.length === 0;
  return {
    ...earlier,
    ...later,
    caveats: transcript.caveats,
    speech_only: transcript.speech_only,
    agent_text_origin: later.agent_text_origin ?? earlier.agent_text_origin,
    tags: { ...earlier.tags, ...later.tags },
    events: hasNoNewEvents ? earlier.events : [...live, ...later.events, ...reference],
  };
}

/**
 * Sets `caller_channel` to 0 for a call with one file per speaker. The log's own value describes a two-channel file.
 */
export function withCallerFirst(log: CallLog): CallLog {
  return { ...log, caller_channel: 0 };
}
