import type { Span, Speaker } from "@/lib/eval/span";

export interface PlayerState {
  timeMs: number;
  playing: boolean;
  rate: number;
  solo: Speaker | null;
  loop: Span | null;
  failed: boolean;
}

export const PLAYBACK_RATES = [0.5, 0.75, 1, 1.25, 1.5, 2];

/**
 * Plays audio with the caller on the left channel. Its state is outside React, because `timeMs` changes every frame.
 */
export class Player {
  /** The player that started last. It is paused when another starts. */
  static #latest: Player | undefined;
  state: PlayerState = { timeMs: 0, playing: false, rate: 1, solo: null, loop: null, failed: false };
  #audio: HTMLAudioElement | undefined;
  #gains: Record<Speaker, GainNode> | undefined;
  #stopAtMs: number | undefined;
  /** The offset of the loaded audio in its call. All public times are relative to the call. */
  #originMs = 0;
  #frame = 0;
  readonly #listeners = new Set<() => void>();

  /** Created lazily, because pages also render on the server. */
  get audio(): HTMLAudioElement {
    if (this.#audio) return this.#audio;
    const audio = new Audio();
    // timeupdate also fires in a hidden tab, where animation frames do not.
    for (const event of ["playing", "pause", "seeking", "timeupdate"]) audio.addEventListener(event, this.#sync);
    audio.addEventListener("error", () => this.#set({ failed: true }));
    this.#audio = audio;
    return audio;
  }

  subscribe = (listener: () => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  load(url: string, startMs = 0, originMs = 0): void {
    this.#originMs = originMs;
    this.audio.src = url;
    this.#stopAtMs = undefined;
    this.#set({ failed: false, playing: false, loop: null });
    this.seek(startMs);
  }

  /** Stops playing and downloading. */
  unload(): void {
    this.audio.pause();
    this.audio.removeAttribute("src");
    this.audio.load();
  }

  seek(ms: number): void {
    const timeMs = Math.max(this.#originMs, Math.min(ms, this.#originMs + this.audio.duration * 1000 || ms));
    const { loop } = this.state;
    this.#stopAtMs = undefined;
    this.audio.currentTime = (timeMs - this.#originMs) / 1000;
    this.#set({ timeMs, loop: loop && timeMs >= loop.start_ms && timeMs < loop.end_ms ? loop : null });
  }

  play(): void {
    if (Player.#latest !== this) Player.#latest?.audio.pause();
    Player.#latest = this;
    // play() rejects if paused before it starts or blocked by the autoplay policy. The button then shows Play.
    this.audio.play().catch(() => {});
  }

  toggle(): void {
    if (this.audio.paused) this.play();
    else this.audio.pause();
  }

  playFrom(ms: number): void {
    this.seek(ms);
    this.play();
  }

  /** Plays a span and stops at its end. */
  playSpan(span: Span): void {
    this.playFrom(span.start_ms);
    this.#stopAtMs = span.end_ms;
  }

  setLoop(loop: Span | null): void {
    if (loop) this.playFrom(loop.start_ms);
    this.#set({ loop });
  }

  setRate(rate: number): void {
    this.audio.playbackRate = this.audio.defaultPlaybackRate = rate;
    this.#set({ rate });
  }

  stepRate(step: 1 | -1): void {
    this.setRate(PLAYBACK_RATES[PLAYBACK_RATES.indexOf(this.state.rate) + step] ?? this.state.rate);
  }

  /** Plays only `solo`, on both output channels. Null plays both speakers. */
  setSolo(solo: Speaker | null): void {
    this.#gains ??= this.#splitChannels();
    this.#gains.caller.gain.value = solo === "agent" ? 0 : 1;
    this.#gains.agent.gain.value = solo === "caller" ? 0 : 1;
    this.#set({ solo });
  }

  cycleSolo(): void {
    this.setSolo(({ both: "caller", caller: "agent", agent: null } as const)[this.state.solo ?? "both"]);
  }

  #splitChannels(): Record<Speaker, GainNode> {
    const context = new AudioContext();
    const splitter = context.createMediaElementSource(this.audio).connect(context.createChannelSplitter(2));
    const createChannelGain = (index: number) => {
      const gain = context.createGain();
      splitter.connect(gain, index).connect(context.destination);
      return gain;
    };
    return { caller: createChannelGain(0), agent: createChannelGain(1) };
  }

  #sync = (): void => {
    const { audio } = this;
    const timeMs = this.#originMs + audio.currentTime * 1000;
    const { loop } = this.state;
    if (loop && (timeMs >= loop.end_ms || audio.ended)) this.playFrom(loop.start_ms);
    else if (this.#stopAtMs !== undefined && timeMs >= this.#stopAtMs) {
      this.#stopAtMs = undefined;
      audio.pause();
    }
    this.#set({ timeMs: this.#originMs + audio.currentTime * 1000, playing: !audio.paused });
    cancelAnimationFrame(this.#frame);
    if (!audio.paused) this.#frame = requestAnimationFrame(this.#sync);
  };

  #set(change: Partial<PlayerState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
