import type { LiveServerContent, LiveServerMessage } from "@google/genai";
import type { LogEvent } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import { AgentReplyTracker } from "./agent-replies";
import { CallerTurnTracker } from "./caller-turns";
import { MockToolExecutor } from "./mock-tools";
import { decodePcmBase64, getPcmDurationMs, MAX_LIVE_CALL_MS } from "./pcm";
import type { MockTool } from "./profile";
import { PcmTrack } from "./track";

/** Plays the agent's audio. A scripted call has none. */
export interface AgentAudioOutput {
  play(samples: Int16Array, atMs: number): void;
  /** Stops playback immediately and discards the queued audio. */
  stop(): void;
}

/** Records both channels of a call, as played, on one timeline. It has no clock: each method takes a timestamp. */
export class LiveCallRecorder {
  private readonly tracks: Record<Speaker, PcmTrack> = { caller: new PcmTrack("caller"), agent: new PcmTrack("agent") };
  readonly caller = new CallerTurnTracker();
  readonly agent = new AgentReplyTracker();
  readonly tools: MockToolExecutor;
  /** The end of the caller's audio. Audio before this time is final. */
  recordedMs = 0;
  /** When the service last sent audio, a transcript or a tool call. */
  lastActivityMs = 0;
  /** Gemini's interim transcript of the caller. It is displayed and never logged. */
  interimText = "";

  constructor(
    tools: readonly MockTool[],
    private readonly audioOutput?: AgentAudioOutput,
  ) {
    this.tools = new MockToolExecutor(tools);
  }

  /** Nothing is playing, being generated or waiting on a tool. */
  isAgentIdle(nowMs: number): boolean {
    const generating = this.agent.open?.isComplete === false;
    return nowMs >= this.agent.playbackEndMs && !generating && !this.tools.waiting;
  }

  recordCallerAudio(frame: Int16Array, atMs: number, speaking: boolean): void {
    this.tracks.caller.write(frame, atMs);
    this.recordedMs = atMs + getPcmDurationMs(frame, "caller");
    if (speaking) this.caller.recordSpeech(this.recordedMs, this.isAgentIdle(atMs));
  }

  message({ serverContent, toolCall, toolCallCancellation }: LiveServerMessage, nowMs: number): void {
    if (serverContent) this.content(serverContent, nowMs);
    for (const call of toolCall?.functionCalls ?? []) {
      this.tools.handleToolCall(call, nowMs);
      this.agent.handleToolCall(nowMs);
      this.caller.markAnswered(nowMs);
      this.lastActivityMs = nowMs;
    }
    if (toolCallCancellation) this.tools.cancel("The agent cancelled the call.", nowMs, toolCallCancellation.ids ?? []);
  }

  handleDisconnect(nowMs: number): void {
    this.agent.handleDisconnect(nowMs);
    this.tools.cancel("The connection dropped before the result was sent.", nowMs);
  }

  handleHangUp(): void {
    this.stopAgentAudio(this.recordedMs, "line");
    this.tools.cancel("The call ended before the result was sent.", Math.max(this.recordedMs, this.lastActivityMs));
  }

  audio(fromMs = 0, toMs = this.recordedMs): Record<Speaker, Int16Array> {
    return { caller: this.tracks.caller.read(fromMs, toMs), agent: this.tracks.agent.read(fromMs, toMs) };
  }

  /** The log of the audio so far, in time order. */
  events(): LogEvent[] {
    return sortLogEventsByTime([
      ...this.caller.buildEvents(),
      ...this.tools.events,
      ...this.agent.buildEvents(this.recordedMs),
    ]);
  }

  private content(content: LiveServerContent, nowMs: number): void {
    const { inputTranscription, outputTranscription, modelTurn } = content;
    if (content.interimInputTranscription) this.interimText = content.interimInputTranscription.text ?? "";
    if (inputTranscription) {
      this.caller.appendTranscript(inputTranscription.text ?? "", inputTranscription.finished === true, nowMs);
      this.interimText = "";
    }
    for (const { inlineData } of modelTurn?.parts ?? []) {
      if (inlineData?.data) this.recordAgentAudio(decodePcmBase64(inlineData.data), nowMs);
    }
    if (outputTranscription?.text) this.agent.appendTranscript(outputTranscription.text, nowMs, this.caller.turn);
    if (inputTranscription || outputTranscription || modelTurn) this.lastActivityMs = nowMs;
    if (content.interrupted) this.stopAgentAudio(nowMs, "caller");
    if (content.generationComplete) this.agent.handleGenerationComplete();
    if (content.turnComplete) this.agent.handleTurnComplete(nowMs);
  }

  private recordAgentAudio(samples: Int16Array, nowMs: number): void {
    if (samples.length === 0 || this.agent.playbackEndMs > MAX_LIVE_CALL_MS) return;
    const slot = this.agent.schedule(getPcmDurationMs(samples, "agent"), nowMs);
    if (!slot) return;
    this.audioOutput?.play(samples, slot.atMs);
    this.tracks.agent.write(samples, slot.atMs);
    if (slot.first) this.caller.markAnswered(slot.atMs);
  }

  private stopAgentAudio(atMs: number, cause: "caller" | "line"): void {
    this.audioOutput?.stop();
    this.tracks.agent.eraseFrom(atMs);
    this.agent.cut(atMs, cause);
  }
}

export function sortLogEventsByTime(events: readonly LogEvent[]): LogEvent[] {
  return events.toSorted((a, b) => (a.t_ms ?? 0) - (b.t_ms ?? 0));
}
