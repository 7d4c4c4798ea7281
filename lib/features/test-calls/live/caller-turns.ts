import type { LogEventOf } from "@/lib/eval/call-log";

/** Minimum silence that separates two caller turns once the agent has answered. */
const PAUSE_AFTER_REPLY_MS = 300;
/** Minimum silence that separates two caller turns when the agent has not answered. */
const PAUSE_UNANSWERED_MS = 2500;

interface CallerTranscriptLine {
  text: string;
  /** When its last chunk was received. */
  atMs: number;
  finished: boolean;
}

export interface CallerTurn {
  startMs: number;
  lastSoundMs: number;
  /** When the agent's audio or a tool call first followed it. */
  answeredMs?: number;
  lines: CallerTranscriptLine[];
}

/**
 * The caller's turns and their live transcript. Gemini sends transcript chunks without timestamps and unordered
 * relative to its replies, so line boundaries are derived from the microphone's level.
 */
export class CallerTurnTracker {
  private readonly turns: CallerTurn[] = [];

  get turn(): CallerTurn | undefined {
    return this.turns.at(-1);
  }

  /** `isAgentIdle` starts a new turn even when noise keeps the level above the speech threshold. */
  recordSpeech(atMs: number, isAgentIdle: boolean): void {
    const { turn } = this;
    const silenceMs = atMs - (turn?.lastSoundMs ?? 0);
    const afterAnswer = turn?.answeredMs !== undefined && (isAgentIdle || silenceMs >= PAUSE_AFTER_REPLY_MS);
    if (turn && !afterAnswer && silenceMs < PAUSE_UNANSWERED_MS) turn.lastSoundMs = atMs;
    else this.turns.push({ startMs: atMs, lastSoundMs: atMs, lines: [] });
  }

  markAnswered(atMs: number): void {
    if (this.turn) this.turn.answeredMs ??= atMs;
  }

  appendTranscript(text: string, finished: boolean, atMs: number): void {
    if (!this.turn) this.recordSpeech(atMs, false);
    const lines = this.turn?.lines ?? [];
    const line = lines.at(-1);
    if (line && !line.finished) Object.assign(line, { text: line.text + text, atMs, finished });
    else if (text) lines.push({ text, atMs, finished });
  }

  buildEvents(): LogEventOf<"stt_live">[] {
    return this.turns.flatMap(({ lines, answeredMs = Number.POSITIVE_INFINITY, lastSoundMs }) =>
      lines
        .filter((line) => line.text.trim())
        .map((line) => ({
          // The agent recognized the turn before `answeredMs`, however late the transcript arrived.
          t_ms: Math.floor(Math.min(line.atMs, Math.max(answeredMs - 1, lastSoundMs))),
          src: "stt_live" as const,
          ch: "caller" as const,
          text: line.text.trim(),
        })),
    );
  }
}
