import type { FunctionCall, FunctionResponse } from "@google/genai";
import type { LogEventOf } from "@/lib/eval/call-log";
import type { MockTool } from "./profile";

type ToolEvent = LogEventOf<"tool"> & { t_ms: number };

interface PendingToolCall {
  id?: string;
  event: ToolEvent;
  dueMs: number;
  outcome: Pick<ToolEvent, "result" | "error">;
}

/** Responds to each tool call with the profile's result after its `latency_ms`, and logs it. */
export class MockToolExecutor {
  readonly events: ToolEvent[] = [];
  private pending: PendingToolCall[] = [];

  constructor(private readonly tools: readonly MockTool[]) {}

  get waiting(): boolean {
    return this.pending.length > 0;
  }

  handleToolCall({ id, name = "", args }: FunctionCall, nowMs: number): void {
    const tool = this.tools.find((candidate) => candidate.name === name);
    // `args` was parsed from JSON, so the cast is safe.
    const event: ToolEvent = { t_ms: Math.round(nowMs), src: "tool", name, args: args as ToolEvent["args"] };
    const outcome = tool ? { result: tool.result } : { error: `The profile has no tool called ${name}.` };
    this.events.push(event);
    this.pending.push({ id, event, dueMs: nowMs + (tool?.latency_ms ?? 0), outcome });
  }

  /** Fails the pending calls in `ids`, or all of them if it is omitted, with `error`. */
  cancel(error: string, nowMs: number, ids?: readonly string[]): void {
    this.completeCalls((call) => !ids || ids.includes(call.id ?? ""), nowMs, { error });
  }

  /** Removes and returns the responses that are due by `nowMs`. */
  takeDueResponses(nowMs: number): FunctionResponse[] {
    return this.completeCalls((call) => call.dueMs <= nowMs, nowMs).map(({ id, event, outcome }) => ({
      id,
      name: event.name,
      response: outcome.error ? { error: outcome.error } : { output: outcome.result },
    }));
  }

  private completeCalls(
    predicate: (call: PendingToolCall) => boolean,
    nowMs: number,
    outcome?: PendingToolCall["outcome"],
  ): PendingToolCall[] {
    const completed = this.pending.filter(predicate);
    this.pending = this.pending.filter((call) => !predicate(call));
    for (const call of completed) {
      Object.assign(call.event, outcome ?? call.outcome, { latency_ms: Math.round(nowMs) - call.event.t_ms });
    }
    return completed;
  }
}
