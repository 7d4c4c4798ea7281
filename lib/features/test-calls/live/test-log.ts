import type { CallLog, LogEvent } from "@/lib/eval/call-log";
import type { AgentProfile } from "./profile";

interface TestCallMetadata {
  id: string;
  startedAt: Date;
  profile: AgentProfile;
  /** Includes `release`. */
  tags: Record<string, string>;
}

export function buildTestCallLog({ id, startedAt, profile, tags }: TestCallMetadata, events: LogEvent[]): CallLog {
  return {
    call_id: id,
    source: "gemini-live",
    t0_utc: startedAt.toISOString(),
    language: profile.language,
    caller_channel: 0,
    live_recogniser: profile.model,
    tags: { agent: profile.name, model: profile.model, ...tags },
    events,
  };
}

/** The slug of `name` and a random suffix, as in "spelled-name-3f9a01c2". */
export function generateTestCallId(name: string): string {
  return `${toSlug(name)}-${crypto.randomUUID().slice(0, 8)}`;
}

/** Converts `name` to a slug for a tag or a file name. */
export function toSlug(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["call"]).join("-");
}
