import type { Content } from "@google/genai";
import { computePcmRms, encodePcmBase64, FRAME_MS, MAX_LIVE_CALL_MS, SAMPLE_RATES } from "./pcm";
import type { AgentProfile } from "./profile";
import { type AgentAudioOutput, LiveCallRecorder } from "./recorder";
import { type GeminiClientProvider, LiveSession } from "./session";

/** About -42 dBFS. */
const SPEECH_RMS_THRESHOLD = 0.008;
/** After a reconnection, at most this much of the caller's audio is sent again. */
const MAX_REPLAY_MS = 30_000;
/** A caller turn that is unanswered this long after its end is not resent, and does not delay a reconnection. */
const ANSWER_TIMEOUT_MS = 10_000;

export type LiveCallState = "connecting" | "live" | "reconnecting" | "ended";

interface LiveCallOptions {
  profile: AgentProfile;
  clientFor: GeminiClientProvider;
  /** Milliseconds from any fixed origin, on the clock that the microphone and `audioOutput` use. */
  clock: () => number;
  audioOutput?: AgentAudioOutput;
}

/** A call to a Gemini Live agent. The browser feeds it from a microphone, and a scenario from its clips. */
export class LiveCall {
  readonly recorder: LiveCallRecorder;
  state: LiveCallState = "connecting";
  /** The error that ended the call. Undefined after a normal hang-up. */
  failure?: string;
  reconnections = 0;
  startedAt = new Date();
  /** The value of `clock` when the call connected, which is the start of the recording. */
  originMs = 0;
  private readonly session: LiveSession;
  private replayFromMs = 0;
  private checkpointMs = 0;

  constructor(private readonly options: LiveCallOptions) {
    this.recorder = new LiveCallRecorder(options.profile.tools, options.audioOutput);
    this.session = new LiveSession(options.profile, options.clientFor, {
      onConnected: (mode) => (mode === "opened" ? this.begin() : this.handleReconnect(mode === "restarted")),
      message: (message) => {
        this.recorder.message(message, this.now());
        this.sendToolResponses();
      },
      onCheckpoint: () => {
        this.checkpointMs = this.now();
      },
      onDisconnected: () => this.handleDisconnect(),
      failed: (reason) => this.hangUp(reason),
    });
  }

  /** Rejects with a message for the user if the session cannot be opened. */
  dial(): Promise<void> {
    return this.session.open();
  }

  /** Aborts when the call ends, for whatever reason. */
  get ended(): AbortSignal {
    return this.session.closed.signal;
  }

  now(): number {
    return this.options.clock() - this.originMs;
  }

  /** Takes the next frame from the caller, silence included. */
  speak(frame: Int16Array, atMs: number, speaking = computePcmRms(frame) > SPEECH_RMS_THRESHOLD): void {
    if (this.state === "connecting" || this.state === "ended" || atMs < 0) return;
    this.recorder.recordCallerAudio(frame, atMs, speaking);
    this.send(frame);
    this.sendToolResponses();
    if (this.recorder.recordedMs >= MAX_LIVE_CALL_MS) this.hangUp("The call reached its limit of 15 minutes.");
    else if (this.session.goingAway && this.canReconnectSafely()) this.session.replaceConnection();
  }

  hangUp(failure?: string): void {
    if (this.state === "ended") return;
    this.state = "ended";
    this.failure = failure;
    this.recorder.handleHangUp();
    this.session.close();
  }

  private begin(): void {
    this.originMs = this.options.clock();
    this.startedAt = new Date();
    this.state = "live";
    const text = this.options.profile.opening_prompt;
    if (text) this.session.socket?.sendRealtimeInput({ text });
  }

  private handleDisconnect(): void {
    this.state = "reconnecting";
    this.recorder.handleDisconnect(this.now());
    // The service loses an unanswered turn with the connection, so the whole turn is resent and transcribed again.
    const turn = this.findUnansweredTurn();
    this.replayFromMs = turn ? turn.startMs - 10 * FRAME_MS : this.recorder.recordedMs;
  }

  private handleReconnect(contextLost: boolean): void {
    const { caller, recordedMs } = this.recorder;
    this.state = "live";
    this.reconnections += 1;
    const fromMs = Math.max(0, this.replayFromMs, recordedMs - MAX_REPLAY_MS);
    if (caller.turn && caller.turn.startMs >= fromMs) caller.turn.lines = [];
    const turns = this.buildHistorySince(contextLost ? 0 : this.checkpointMs);
    if (turns.length > 0) this.session.socket?.sendClientContent({ turns, turnComplete: false });
    for (let atMs = fromMs; atMs < recordedMs; atMs += FRAME_MS) {
      this.send(this.recorder.audio(atMs, Math.min(atMs + FRAME_MS, recordedMs)).caller);
    }
  }

  /** The conversation from `fromMs` onward, to restore the context of a new connection. */
  private buildHistorySince(fromMs: number): Content[] {
    return this.recorder.events().flatMap((event) => {
      if ((event.t_ms ?? 0) < fromMs) return [];
      if (event.src === "stt_live") return { role: "user", parts: [{ text: event.text }] };
      // A reply may still be playing, so `played` is used only if it was interrupted.
      const text = event.src === "agent_text" && (event.interrupted ? event.played : event.generated);
      return text ? { role: "model", parts: [{ text }] } : [];
    });
  }

  private findUnansweredTurn() {
    const { turn } = this.recorder.caller;
    return turn && turn.answeredMs === undefined && this.now() - turn.lastSoundMs < ANSWER_TIMEOUT_MS
      ? turn
      : undefined;
  }

  /** True when no turn is in progress, and the last reply's resumption handle has had 200 ms to arrive. */
  private canReconnectSafely(): boolean {
    const nowMs = this.now();
    const { agent, lastActivityMs } = this.recorder;
    const isQuiet = nowMs - Math.max(lastActivityMs, agent.replies.at(-1)?.closedMs ?? 0) > 200;
    return isQuiet && !agent.open && this.recorder.isAgentIdle(nowMs) && !this.findUnansweredTurn();
  }

  private send(samples: Int16Array): void {
    const audio = { data: encodePcmBase64(samples), mimeType: `audio/pcm;rate=${SAMPLE_RATES.caller}` };
    this.session.socket?.sendRealtimeInput({ audio });
  }

  private sendToolResponses(): void {
    const functionResponses = this.recorder.tools.takeDueResponses(this.now());
    if (functionResponses.length > 0) this.session.socket?.sendToolResponse({ functionResponses });
  }
}
