import { buildRouteUrl, HttpError, postBody } from "@/components/ui/requests";
import type { LiveCall } from "@/lib/features/test-calls/live/live-call";
import { encodePcmBase64 } from "@/lib/features/test-calls/live/pcm";
import { MAX_RECORDING_CHUNK_MS, type RecordingChunk } from "@/lib/features/test-calls/live/recording-chunk";

const RECORDING_ROUTE = "/api/test-calls/recordings/[id]";

/** Short enough that the unsaved audio fits in the 64 kB limit of `sendBeacon` when the tab closes. */
const UPLOAD_INTERVAL_MS = 400;

/**
 * Uploads a call in chunks while it runs. The browser retains the whole recording, so uploads resume after an outage.
 */
export class RecordingUploader {
  /** The message of the last upload error. Uploads are retried. */
  uploadError?: string;
  private savedMs = 0;
  private readonly id = crypto.randomUUID();

  constructor(
    private readonly call: LiveCall,
    private readonly releaseId: number,
  ) {}

  /** Resolves with the ingested call's id once the call has ended and all of it is uploaded. */
  async run(): Promise<number | null> {
    for (;;) {
      try {
        const body = JSON.stringify(this.buildNextChunk(this.call.state === "ended"));
        const response = await postBody(RECORDING_ROUTE, { id: this.id, body, signal: AbortSignal.timeout(30_000) });
        if (response.call_id !== undefined) return response.call_id;
        this.savedMs = response.saved_ms;
        this.uploadError = undefined;
        if (this.call.state === "ended" || this.unsavedMs > MAX_RECORDING_CHUNK_MS) continue;
      } catch (error) {
        // A 401 is retried, since the user can sign in again in another tab.
        if (error instanceof HttpError && error.status < 500 && error.status !== 401) throw error;
        this.uploadError = error instanceof Error ? error.message : undefined;
      }
      await new Promise((resolve) => setTimeout(resolve, UPLOAD_INTERVAL_MS));
    }
  }

  /** True when the unsaved audio exceeds what `sendBeacon` can send. */
  get hasBacklog(): boolean {
    return this.unsavedMs > 4 * UPLOAD_INTERVAL_MS;
  }

  /**
   * Sends the last chunk from a closing tab. If it fails, the server ingests the saved audio after its idle timeout.
   */
  sendFinalBeacon(): void {
    navigator.sendBeacon(buildRouteUrl(RECORDING_ROUTE, { id: this.id }), JSON.stringify(this.buildNextChunk(true)));
  }

  private get unsavedMs(): number {
    return Math.floor(this.call.recorder.recordedMs) - this.savedMs;
  }

  private buildNextChunk(ended: boolean): RecordingChunk {
    const { recorder } = this.call;
    const toMs = this.savedMs + Math.min(this.unsavedMs, MAX_RECORDING_CHUNK_MS);
    const { caller, agent } = recorder.audio(this.savedMs, toMs);
    const caughtUp = this.unsavedMs <= MAX_RECORDING_CHUNK_MS;
    return {
      release_id: this.releaseId,
      from_ms: this.savedMs,
      caller: encodePcmBase64(caller),
      agent: encodePcmBase64(agent),
      events: caughtUp ? recorder.events() : undefined,
      last: ended && caughtUp,
    };
  }
}
