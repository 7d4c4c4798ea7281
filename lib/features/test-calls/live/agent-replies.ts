import type { LogEventOf } from "@/lib/eval/call-log";
import { getDurationMs, getOverlapMs, type Span } from "@/lib/eval/span";
import type { CallerTurn } from "./caller-turns";
import { estimatePlayedText, estimateSpeechDurationMs } from "./played-text";

/** Delay before a reply's first chunk plays. It covers output latency and network jitter. */
const PLAYOUT_LEAD_MS = 30;
/** Data received this soon after an interruption, and before `turnComplete`, belongs to the interrupted reply. */
const IN_FLIGHT_WINDOW_MS = 200;
/** Maximum delay between the end of a reply and its transcript. */
const MAX_TRANSCRIPT_DELAY_MS = 2000;

export interface AgentReply {
  text: string;
  /** When its first audio or text was received. */
  openedMs: number;
  /** When the service closed it. Its queued audio may play for much longer. */
  closedMs?: number;
  /** Duration of the audio received. An interruption shortens `playbackSpans`, not this. */
  audioMs: number;
  playbackSpans: Span[];
  /** All of its audio arrived. */
  isComplete: boolean;
  cutBy?: "caller" | "line";
}

/** Schedules the playback of the agent's replies, which arrive faster than real time, and derives their played text. */
export class AgentReplyTracker {
  readonly replies: AgentReply[] = [];
  /** When the queued audio ends. */
  playbackEndMs = 0;
  private inFlightUntilMs = 0;
  private toolCalledMs = Number.NEGATIVE_INFINITY;

  /** The reply that the service is still sending. */
  get open(): AgentReply | undefined {
    const reply = this.replies.at(-1);
    return reply?.closedMs === undefined ? reply : undefined;
  }

  /** Returns a chunk's playback time, or undefined if it belongs to an interrupted reply. */
  schedule(durationMs: number, nowMs: number): { atMs: number; first: boolean } | undefined {
    if (nowMs < this.inFlightUntilMs) return undefined;
    const reply = this.open ?? this.begin(nowMs);
    const atMs = this.playbackEndMs > nowMs ? this.playbackEndMs : Math.ceil(nowMs + PLAYOUT_LEAD_MS);
    const span = reply.playbackSpans.at(-1);
    this.playbackEndMs = atMs + durationMs;
    reply.audioMs += durationMs;
    if (span?.end_ms === atMs) span.end_ms = this.playbackEndMs;
    else reply.playbackSpans.push({ start_ms: atMs, end_ms: this.playbackEndMs });
    return { atMs, first: !span };
  }

  appendTranscript(text: string, nowMs: number, caller: CallerTurn | undefined): void {
    const reply = this.open ?? this.findReplyAwaitingText(nowMs, caller) ?? this.begin(nowMs);
    reply.text += text;
  }

  handleToolCall(nowMs: number): void {
    this.toolCalledMs = nowMs;
  }

  handleGenerationComplete(): void {
    if (this.open) this.open.isComplete = true;
  }

  handleTurnComplete(nowMs: number): void {
    this.handleGenerationComplete();
    this.close(nowMs);
    this.inFlightUntilMs = 0;
  }

  /** Closes the open reply. Its queued audio still plays. */
  handleDisconnect(nowMs: number): void {
    if (this.open && !this.open.isComplete) this.open.cutBy = "line";
    this.close(nowMs);
  }

  /** Discards the audio that is scheduled after `nowMs`. */
  cut(nowMs: number, cause: NonNullable<AgentReply["cutBy"]>): void {
    for (const reply of this.replies) {
      const queued = reply.playbackSpans.some((span) => span.end_ms > nowMs);
      const unfinished = reply === this.open && !reply.isComplete && cause === "caller";
      if (!queued && !unfinished) continue;
      reply.cutBy = cause;
      reply.playbackSpans = reply.playbackSpans
        .filter((span) => span.start_ms < nowMs)
        .map((span) => ({ start_ms: span.start_ms, end_ms: Math.min(span.end_ms, nowMs) }));
    }
    this.playbackEndMs = Math.min(this.playbackEndMs, nowMs);
    this.inFlightUntilMs = nowMs + IN_FLIGHT_WINDOW_MS;
    this.close(nowMs);
  }

  /** One log event per reply, with the text that had played by `untilMs`. */
  buildEvents(untilMs: number): LogEventOf<"agent_text">[] {
    const transcribedReplies = this.replies.filter((reply) => reply.text.trim());
    const completeReplies = transcribedReplies.filter((reply) => reply.isComplete && reply.audioMs > 0);
    return transcribedReplies.map((reply) => {
      const generated = reply.text.trim();
      const playedSpans = reply.playbackSpans.filter((span) => span.start_ms < untilMs);
      const playedMs = playedSpans.reduce((sum, span) => sum + getOverlapMs(span, { start_ms: 0, end_ms: untilMs }), 0);
      const isFullyPlayed =
        !reply.cutBy &&
        playedMs > 0 &&
        playedMs >= reply.playbackSpans.reduce((sum, span) => sum + getDurationMs(span), 0);
      // The transcript can arrive before the audio, so an incomplete reply's duration is estimated from its text.
      const fullMs = reply.isComplete
        ? reply.audioMs
        : Math.max(reply.audioMs, estimateSpeechDurationMs(generated, completeReplies));
      const [first, last] = [playedSpans[0], playedSpans.at(-1)];
      return {
        t_ms: Math.round(first?.start_ms ?? Math.min(reply.openedMs, untilMs)),
        end_ms: last && Math.round(Math.min(last.end_ms, untilMs)),
        src: "agent_text",
        ch: "agent",
        generated,
        played: isFullyPlayed ? generated : estimatePlayedText(generated, playedMs / Math.max(1, fullMs)),
        interrupted: reply.cutBy === "caller" || undefined,
      };
    });
  }

  private begin(nowMs: number): AgentReply {
    const reply: AgentReply = { text: "", openedMs: nowMs, audioMs: 0, playbackSpans: [], isComplete: false };
    this.replies.push(reply);
    return reply;
  }

  private close(nowMs: number): void {
    if (this.open) this.open.closedMs = nowMs;
  }

  /**
   * The closed reply that text received at `nowMs` belongs to. Undefined if caller speech or a tool call prompted a new
   * one.
   */
  private findReplyAwaitingText(nowMs: number, caller: CallerTurn | undefined): AgentReply | undefined {
    const last = this.replies.at(-1);
    if (last?.closedMs === undefined) return undefined;
    if (nowMs < this.inFlightUntilMs) return last;
    const prompted = (caller?.lastSoundMs ?? -1) > last.openedMs || this.toolCalledMs >= last.openedMs;
    const isCallerSpeaking = caller !== undefined && nowMs - caller.lastSoundMs < 100;
    const recent = nowMs - last.closedMs < MAX_TRANSCRIPT_DELAY_MS;
    return !prompted || (recent && (isCallerSpeaking || !last.text)) ? last : undefined;
  }
}
