import type { Span } from "@/lib/eval/span";
import type { ScheduledCall, ScheduledLine } from "./schedule";

/** The ground truth of a call, which tests compare the evaluation with. */
export function buildGroundTruth({ lines, duration_ms }: ScheduledCall) {
  return {
    duration_ms,
    faults: lines.flatMap((scheduled) =>
      scheduled.line.fault ? [{ kind: scheduled.line.fault, ...getFaultSpan(scheduled) }] : [],
    ),
    overlaps: lines.flatMap((scheduled) =>
      scheduled.line.overlap ? [{ kind: scheduled.line.overlap, ...getOverlapSpan(scheduled) }] : [],
    ),
    lines: lines.map(({ line, speech, start_ms, end_ms }) => ({
      ch: line.ch,
      start_ms,
      end_ms,
      text: speech.text,
      logged: line.logged,
      unplayed: line.unplayed,
    })),
  };
}

function getOverlapSpan({ start_ms, end_ms, floorFreeMs }: ScheduledLine): Span {
  return { start_ms, end_ms: Math.min(end_ms, floorFreeMs) };
}

function getFaultSpan(scheduled: ScheduledLine): Span {
  const { line, speech, start_ms, end_ms, floorFreeMs } = scheduled;
  if (speech.damage) return { start_ms: start_ms + speech.damage.start_ms, end_ms: start_ms + speech.damage.end_ms };
  if (line.fault === "slow-response") return { start_ms: floorFreeMs, end_ms: start_ms };
  // What is wrong with a reply begins at the tool calls before it.
  if (line.fault === "content") return { start_ms: floorFreeMs, end_ms };
  return line.overlap ? getOverlapSpan(scheduled) : { start_ms, end_ms };
}
