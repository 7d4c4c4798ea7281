import type { LogEvent } from "@/lib/eval/call-log";
import type { Span } from "@/lib/eval/span";
import { createNoiseMixer, FRAME_SAMPLES, findSpeechSpan, splitIntoFrames } from "./clip-audio";
import { LiveCall } from "./live-call";
import { FRAME_MS } from "./pcm";
import type { AgentProfile } from "./profile";
import { sortLogEventsByTime } from "./recorder";
import { hasReferenceText, REPLY_TIMEOUT_MS, type ScenarioClip } from "./scenario";
import type { GeminiClientProvider } from "./session";

/** How long to wait for a greeting when the profile has no `opening_prompt`. */
const GREETING_TIMEOUT_MS = 2000;
/** The caller's pause before taking a turn. */
const PAUSE_MS = 700;
/** How long a missing transcript is waited for. */
const TRANSCRIPT_TIMEOUT_MS = 3000;

const SILENCE = new Int16Array(FRAME_SAMPLES);

export interface ScenarioRun {
  clips: readonly ScenarioClip[];
  profile: AgentProfile;
  clientFor: GeminiClientProvider;
  replyTimeoutMs?: number;
  /** Hangs up, keeping what was recorded. */
  signal?: AbortSignal;
  onTurn?: (index: number) => void;
}

interface PlayedScenario {
  call: LiveCall;
  /** The call's log, plus a `reference` event per clip if every clip has text. */
  events: LogEvent[];
  /** The indexes of the clips that got no reply. */
  unanswered: number[];
}

/**
 * Plays the clips to an agent in real time. Rejects only if no call started; `call.failure` is set if it ended early.
 */
export async function runScenario(run: ScenarioRun): Promise<PlayedScenario> {
  const { clips, profile, clientFor, replyTimeoutMs = REPLY_TIMEOUT_MS } = run;
  const call = new LiveCall({ profile, clientFor, clock: () => performance.now() });
  await call.dial();
  const caller = new ScriptedCaller(call, replyTimeoutMs, run.signal);
  const references: LogEvent[] = [];
  const unanswered: number[] = [];

  let lastSpeech: Span = { start_ms: 0, end_ms: 0 };
  let replyMs = await caller.awaitReply(lastSpeech, profile.opening_prompt ? replyTimeoutMs : GREETING_TIMEOUT_MS);
  for (const [index, clip] of clips.entries()) {
    const interruptAtMs =
      replyMs === undefined || clip.barge_in_ms === undefined ? undefined : replyMs + clip.barge_in_ms;
    const speechSpan = await caller.playClip(clip, interruptAtMs, () => run.onTurn?.(index));
    if (!speechSpan) break;
    lastSpeech = speechSpan;
    references.push({
      t_ms: lastSpeech.start_ms,
      end_ms: lastSpeech.end_ms,
      src: "reference",
      ch: "caller",
      text: clip.text ?? "",
    });
    replyMs = await caller.awaitReply(lastSpeech, replyTimeoutMs);
    if (replyMs === undefined) unanswered.push(index);
  }
  await caller.waitForAgentIdle();
  call.hangUp();
  const events = sortLogEventsByTime([...(hasReferenceText(clips) ? references : []), ...call.recorder.events()]);
  return { call, events, unanswered };
}

/** Feeds a call as a microphone would: a frame every 20 ms, whether or not anyone speaks. */
class ScriptedCaller {
  private background = (frame: Int16Array) => frame;

  constructor(
    private readonly call: LiveCall,
    private readonly timeoutMs: number,
    private readonly signal?: AbortSignal,
  ) {}

  private get nowMs(): number {
    return this.call.recorder.recordedMs;
  }

  private get ended(): boolean {
    return this.call.state === "ended";
  }

  /**
   * Plays `clip` with its speech starting at `atMs`, or else once the agent is idle. Returns the speech's span, or
   * undefined if the call ended first.
   */
  async playClip(clip: ScenarioClip, atMs: number | undefined, onStart: () => void): Promise<Span | undefined> {
    const frames = splitIntoFrames(clip.samples);
    const speech = findSpeechSpan(frames);
    if (atMs === undefined) await this.waitForAgentIdle();
    else await this.waitUntil(() => this.nowMs + speech.start_ms >= atMs);
    await this.waitUntil(() => this.call.state === "live");

    const snrDb = clip.noise_snr_db;
    this.background = snrDb === undefined ? (frame) => frame : createNoiseMixer(speech.level * 10 ** (-snrDb / 20));
    onStart();
    const startMs = this.nowMs;
    for (const frame of frames) {
      const offsetMs = this.nowMs - startMs;
      if (this.ended) break;
      await this.send(frame, offsetMs >= speech.start_ms && offsetMs < speech.end_ms);
    }
    const span = { start_ms: startMs + speech.start_ms, end_ms: startMs + speech.end_ms };
    return this.nowMs >= span.end_ms ? span : undefined;
  }

  /**
   * The playback start of the reply to `speech`, or undefined after `timeoutMs`. Replies that the caller interrupted
   * are ignored.
   */
  async awaitReply(speech: Span, timeoutMs: number): Promise<number | undefined> {
    const { agent, tools } = this.call.recorder;
    const findReply = () =>
      agent.replies.find(
        ({ openedMs, playbackSpans, cutBy }) =>
          openedMs >= speech.start_ms && cutBy !== "caller" && (playbackSpans.at(-1)?.end_ms ?? 0) > speech.end_ms,
      );
    let waitingFromMs = speech.end_ms;
    await this.waitUntil(() => {
      // Mock tool latency and reconnection time do not count toward `timeoutMs`.
      if (tools.waiting || this.call.state === "reconnecting") waitingFromMs = this.nowMs;
      return findReply() !== undefined || this.nowMs - waitingFromMs >= timeoutMs;
    });
    return findReply()?.playbackSpans[0]?.start_ms;
  }

  /** Waits for the agent to finish, and for the transcripts of both sides. */
  waitForAgentIdle(): Promise<void> {
    const { recorder } = this.call;
    const { agent, caller, tools } = recorder;
    return this.waitUntil(() => {
      const tool = tools.events.at(-1);
      const toolDoneMs = tool ? tool.t_ms + (tool.latency_ms ?? 0) : 0;
      const idleMs = this.nowMs - Math.max(agent.playbackEndMs, recorder.lastActivityMs, toolDoneMs);
      if (tools.waiting) return false;
      const awaitsReplyToTool = toolDoneMs > agent.playbackEndMs || toolDoneMs > recorder.lastActivityMs + 1;
      if (!recorder.isAgentIdle(this.nowMs) || awaitsReplyToTool) return idleMs >= this.timeoutMs;
      const untranscribed = agent.replies.at(-1)?.text === "" || caller.turn?.lines.length === 0;
      return idleMs >= (untranscribed ? TRANSCRIPT_TIMEOUT_MS : PAUSE_MS);
    });
  }

  private async waitUntil(condition: () => boolean): Promise<void> {
    while (!this.ended && !condition()) await this.send(SILENCE, false);
  }

  /**
   * Sends `frame` at the time of its last sample. Deadlines are relative to the call's start, so delays do not
   * accumulate.
   */
  private async send(frame: Int16Array, speaking: boolean): Promise<void> {
    const earlyMs = this.nowMs + FRAME_MS - this.call.now();
    if (earlyMs > 0) await new Promise((resolve) => setTimeout(resolve, Math.ceil(earlyMs)));
    if (this.signal?.aborted) this.call.hangUp("The call was stopped.");
    this.call.speak(this.background(frame), this.nowMs, speaking);
  }
}
