import type { LogEventOf } from "@/lib/eval/call-log";
import type { Span } from "@/lib/eval/span";
import type { SampleConversation, SampleLine } from "./conversation";
import { BLOCK_MS } from "./media";
import { getSoundDurationMs } from "./sound";
import { type SynthesizedLine, synthesizeLine } from "./synthesize";
import type { PiperVoice, PiperVoiceName } from "./voices";

const PICK_UP_MS = 500;
const HANG_UP_MS = 800;
/** Minimum and maximum delay from the end of speech. Tool latency is added to it. */
const REPLY_MS = { "v1.4": [620, 900], "v1.5": [1050, 1450], caller: [480, 850] } as const;
const FINALIZE_MS = [160, 300] as const;
const TOOL_START_MS = 420;

export interface ScheduledLine extends Span {
  line: SampleLine;
  speech: SynthesizedLine;
  /** When all earlier speech had ended, which is after `start_ms` in an overlap. */
  floorFreeMs: number;
  loggedAtMs: number;
}

export interface ScheduledCall {
  lines: ScheduledLine[];
  tools: LogEventOf<"tool">[];
  duration_ms: number;
}

/** Synthesizes `call` and assigns a time to every line and tool call. */
export async function scheduleCall(
  call: SampleConversation,
  voices: Record<PiperVoiceName, PiperVoice>,
  random: () => number,
): Promise<ScheduledCall> {
  const sampleRange = ([min, max]: readonly [number, number]) => Math.round(min + random() * (max - min));
  const lines: ScheduledLine[] = [];
  const tools: ScheduledCall["tools"] = [];
  let floorFreeMs = 0;
  let toolWaitMs = 0;

  for (const step of call.steps) {
    if (!("ch" in step)) {
      tools.push({ t_ms: floorFreeMs + TOOL_START_MS + toolWaitMs, src: "tool", ...step });
      toolWaitMs += step.latency_ms;
      continue;
    }
    const speech = await synthesizeLine(step, call, voices);
    const defaultWaitMs = lines.length
      ? sampleRange(REPLY_MS[step.ch === "agent" ? call.tags.release : "caller"])
      : PICK_UP_MS;
    const start_ms = floorFreeMs + (step.waitMs ?? defaultWaitMs + toolWaitMs);
    const end_ms = start_ms + getSoundDurationMs(speech.samples);
    const loggedAtMs = step.ch === "caller" ? end_ms + sampleRange(FINALIZE_MS) : start_ms - sampleRange([120, 190]);
    lines.push({ line: step, speech, start_ms, end_ms, floorFreeMs, loggedAtMs });
    floorFreeMs = Math.max(floorFreeMs, end_ms);
    toolWaitMs = 0;
  }
  return { lines, tools, duration_ms: Math.ceil((floorFreeMs + HANG_UP_MS) / BLOCK_MS) * BLOCK_MS };
}
