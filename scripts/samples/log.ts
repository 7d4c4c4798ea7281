import type { CallLog, LogEvent } from "@/lib/eval/call-log";
import type { SampleConversation } from "./conversation";
import type { ScheduledCall, ScheduledLine } from "./schedule";

/** The log that the pharmacy's platform would have kept, mistakes included. */
export function buildSampleLog(call: SampleConversation, { lines, tools }: ScheduledCall): CallLog {
  const references = lines
    .filter(({ line }) => call.references && line.ch === "caller")
    .map(
      ({ start_ms, end_ms, speech }): LogEvent => ({
        t_ms: start_ms,
        end_ms,
        src: "reference",
        ch: "caller",
        text: speech.text,
      }),
    );
  const events = [...lines.flatMap(createLineEvents), ...tools, ...references].sort(
    (a, b) => (a.t_ms ?? 0) - (b.t_ms ?? 0),
  );
  return { call_id: call.name, t0_utc: call.startedAt, tags: call.tags, events };
}

function createLineEvents({ line, loggedAtMs: t_ms }: ScheduledLine): LogEvent[] {
  if (line.fault === "missed-speech") return [];
  const text = line.logged ?? line.text;
  if (line.ch === "caller") return [{ t_ms, src: "stt_live", ch: "caller", text }];

  const generated = line.unplayed ? `${text} ${line.unplayed}` : text;
  const logsInterruption = line.unplayed && line.fault !== "unplayed-text";
  return [
    { t_ms, src: "agent_text", ch: "agent", generated, ...(logsInterruption && { played: text, interrupted: true }) },
  ];
}
