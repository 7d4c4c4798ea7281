import type { LogEventOf } from "@/lib/eval/call-log";
import type { FlagKind } from "@/lib/eval/flags";
import type { Overlap } from "@/lib/eval/signal/types";
import type { Speaker } from "@/lib/eval/span";
import type { PiperVoiceName } from "./voices";

export interface SampleLine {
  ch: Speaker;
  /** What is voiced, with numbers in words. A spelled letter stands between commas, or "A" is read as the article. */
  text: string;
  /** What the log holds, where it differs. */
  logged?: string;
  /** The rest of a reply that is cut off after `text`. */
  unplayed?: string;
  /** From the end of all speech so far. A negative wait starts the line inside the one before. */
  waitMs?: number;
  overlap?: Overlap["kind"];
  /**
   * The flag expected on this line. For `dropout`, `repeated-audio`, `missed-speech` and `unplayed-text`, it also
   * injects the fault.
   */
  fault?: FlagKind;
}

export type SampleToolCall = Omit<LogEventOf<"tool">, "src" | "t_ms" | "end_ms"> & { latency_ms: number };

export interface SampleConversation {
  name: string;
  startedAt: string;
  tags: {
    agent: "refills" | "accounts";
    release: "v1.4" | "v1.5";
    condition: "home" | "office" | "street";
  };
  /** A `pitch` other than 1 makes the same voice sound like another speaker. */
  caller: { voice: PiperVoiceName; pitch: number };
  /** Whether the log carries the caller's true words as `reference` events. */
  references: boolean;
  steps: (SampleLine | SampleToolCall)[];
}

type LineOptions = Omit<SampleLine, "ch" | "text">;

export function createAgentLine(text: string, options: LineOptions = {}): SampleLine {
  return { ch: "agent", text, ...options };
}

export function createCallerLine(text: string, options: LineOptions = {}): SampleLine {
  return { ch: "caller", text, ...options };
}
