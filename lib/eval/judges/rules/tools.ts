import { formatDuration } from "@/lib/shared/format";
import type { TimelineEventOf } from "../../timeline/types";
import { getEventSpan } from "../lines";
import { MAX_TOOL_ERROR_CHARACTERS, SLOW_TOOL_CONFIDENCE, TOOL_ERROR_CONFIDENCE } from "../parameters";
import type { RuleCheck, RuleViolation } from "../types";

type ToolCall = TimelineEventOf<"tool">;

/** The error that a tool reported, in the log's own field or as `error` in its result. */
function getToolError({ error, result }: ToolCall): string | null {
  if (error) return error;
  const reported = result && typeof result === "object" && !Array.isArray(result) ? result.error : null;
  if (!reported) return null;
  if (typeof reported === "string") return reported;
  return typeof reported === "object" && Object.keys(reported).length === 0 ? null : JSON.stringify(reported);
}

export function checkToolErrors(calls: ToolCall[], durationMs: number): RuleCheck {
  const lastSuccess = new Map(
    calls.flatMap((call, index) => (getToolError(call) ? [] : [[call.name, index] as const])),
  );
  const breaches = calls.flatMap((call, index): RuleViolation[] => {
    const error = getToolError(call)?.slice(0, MAX_TOOL_ERROR_CHARACTERS);
    if (!error) return [];
    const recovered = (lastSuccess.get(call.name) ?? -1) > index;
    return [
      {
        ...getEventSpan(call, durationMs),
        severity: recovered ? "minor" : "major",
        confidence: TOOL_ERROR_CONFIDENCE,
        message: `The tool ${call.name} failed with “${error}”${recovered ? ", then worked on a later try" : ""}.`,
        evidence: { tool: call.name, error, recovered },
      },
    ];
  });
  return { id: "tool-error", name: "Tool errors", breaches };
}

export function checkSlowTools(calls: ToolCall[], limitMs: number, durationMs: number): RuleCheck {
  const timed = calls.flatMap((call) => {
    const latency = call.latency_ms ?? (call.end_ms === undefined ? undefined : call.end_ms - call.t_ms);
    return latency === undefined ? [] : [{ call, latency }];
  });
  const breaches = timed
    .filter(({ latency }) => latency >= limitMs)
    .map(
      ({ call, latency }): RuleViolation => ({
        ...getEventSpan(call, durationMs),
        severity: "minor",
        confidence: SLOW_TOOL_CONFIDENCE,
        message: `The tool ${call.name} took ${formatDuration(latency)}; the limit is ${formatDuration(limitMs)}.`,
        evidence: { tool: call.name, latency_ms: Math.round(latency), limit_ms: limitMs },
      }),
    );
  const undecided = timed.length === 0 ? "The log does not say how long its tool calls took." : undefined;
  return { id: "slow-tool", name: "Slow tools", breaches, undecided };
}
