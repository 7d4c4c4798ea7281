import { GoogleGenAI } from "@google/genai";
import { unwrapActionResult } from "@/components/ui/requests";
import { createLiveCredentialsAction } from "@/lib/features/test-calls/actions";
import { LiveCall } from "@/lib/features/test-calls/live/live-call";
import { TOKEN_API_VERSION } from "@/lib/features/test-calls/live/token";
import type { AgentRelease } from "@/lib/features/test-calls/queries/releases";
import type { BrowserAudioDevice } from "./audio-device";
import { RecordingUploader } from "./recording-uploader";

/** A call from this browser's microphone, from connection until it is ingested. */
export class BrowserCall {
  readonly live: LiveCall;
  readonly uploader: RecordingUploader;
  private client?: GoogleGenAI;

  constructor(
    private readonly release: AgentRelease,
    private readonly audioDevice: BrowserAudioDevice,
  ) {
    this.live = new LiveCall({
      profile: release.profile,
      clientFor: (purpose) => (purpose === "resume" && this.client) || this.createClient(),
      clock: () => audioDevice.now(),
      audioOutput: {
        play: (samples, atMs) => audioDevice.play(samples, this.live.originMs + atMs),
        stop: () => audioDevice.stop(),
      },
    });
    this.live.ended.addEventListener("abort", () => audioDevice.close());
    this.uploader = new RecordingUploader(this.live, release.id);
  }

  /** Returns the ingested call's id, or null if the call was too short to store. */
  async run(): Promise<number | null> {
    const { live, uploader } = this;
    const ended = new Promise((resolve) => live.ended.addEventListener("abort", resolve));
    // The user can hang up while the microphone permission prompt is open.
    await Promise.race([this.connect(), ended]);
    if (live.state === "ended") return null;

    const onLeave = () => {
      live.hangUp();
      uploader.sendFinalBeacon();
    };
    const listenerController = new AbortController();
    addEventListener("pagehide", onLeave, { signal: listenerController.signal });
    addEventListener("beforeunload", (event) => uploader.hasBacklog && event.preventDefault(), {
      signal: listenerController.signal,
    });
    return uploader.run().finally(() => {
      live.hangUp();
      listenerController.abort();
    });
  }

  private async connect(): Promise<void> {
    const { live } = this;
    await this.audioDevice.listen(
      (frame, atMs) => live.speak(frame, atMs - live.originMs),
      () => live.hangUp("The microphone was disconnected."),
    );
    if (live.state !== "ended") await live.dial();
  }

  private async createClient(): Promise<GoogleGenAI> {
    const { token, base_url } = await unwrapActionResult(createLiveCredentialsAction(this.release.id));
    const httpOptions = { apiVersion: TOKEN_API_VERSION, ...(base_url && { baseUrl: base_url }) };
    this.client = new GoogleGenAI({ apiKey: token, httpOptions });
    return this.client;
  }
}
