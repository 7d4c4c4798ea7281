import type { GoogleGenAI, LiveServerMessage, Session } from "@google/genai";
import pRetry from "p-retry";
import { getErrorMessage } from "@/lib/shared/errors";
import { createLiveApiError, LiveApiError } from "./live-api-error";
import type { AgentProfile } from "./profile";
import { buildLiveConfig } from "./setup";

const SETUP_TIMEOUT_MS = 15_000;
const RECONNECT_OPTIONS = { retries: 6, minTimeout: 250, maxTimeout: 4000 };
/** Bounds reconnections to a service that accepts each connection and then closes it. */
const DROP_LIMIT = { count: 5, withinMs: 30_000 };

/**
 * An ephemeral token opens one session and can resume it repeatedly, so `purpose` decides whether a new one is needed.
 */
export type GeminiClientProvider = (purpose: "new" | "resume") => GoogleGenAI | Promise<GoogleGenAI>;

interface SessionListener {
  /** "restarted" is a reconnection without a resumption handle, so the agent has no context. */
  onConnected(mode: "opened" | "resumed" | "restarted"): void;
  message(message: LiveServerMessage): void;
  /** A resumption handle was received that covers the conversation so far. */
  onCheckpoint(): void;
  onDisconnected(): void;
  failed(reason: string): void;
}

/** One Gemini Live conversation, which may span several WebSocket connections. */
export class LiveSession {
  /** Absent between connections. */
  socket?: Session;
  /** The service has warned that it will close this connection. */
  goingAway = false;
  private handle?: string;
  private dropTimestamps: number[] = [];
  readonly closed = new AbortController();

  constructor(
    private readonly profile: AgentProfile,
    private readonly clientFor: GeminiClientProvider,
    private readonly listener: SessionListener,
  ) {}

  open(): Promise<void> {
    return this.connect("opened");
  }

  /** Closes the current connection and reconnects, with retries. */
  replaceConnection(): void {
    this.closeSocket();
    this.listener.onDisconnected();
    pRetry(() => this.reconnect(), {
      ...RECONNECT_OPTIONS,
      signal: this.closed.signal,
      shouldRetry: ({ error }) => !(error instanceof LiveApiError) || error.retryable,
    }).catch((error) => {
      if (!this.closed.signal.aborted) this.listener.failed(getErrorMessage(error));
    });
  }

  close(): void {
    this.closed.abort();
    this.closeSocket();
  }

  private closeSocket(): void {
    const { socket } = this;
    this.socket = undefined;
    this.goingAway = false;
    socket?.close();
  }

  private async reconnect(): Promise<void> {
    if (this.handle) {
      try {
        return await this.connect("resumed");
      } catch (error) {
        if (error instanceof LiveApiError && error.retryable) throw error;
        // The service may have rejected only the handle, so retry without it.
        this.handle = undefined;
      }
    }
    await this.connect("restarted");
  }

  private async connect(mode: Parameters<SessionListener["onConnected"]>[0]): Promise<void> {
    const client = await this.clientFor(mode === "resumed" ? "resume" : "new");
    this.closed.signal.throwIfAborted();
    const bufferedMessages: LiveServerMessage[] = [];
    let socket: Session | undefined;
    let transportError = "";
    let rejected = false;

    // The SDK's promise never settles if the socket closes before setup is complete.
    await new Promise<void>((resolve, reject) => {
      const rejectConnection = (error: unknown) => {
        rejected = true;
        clearTimeout(timer);
        reject(error);
      };
      const timer = setTimeout(
        () => rejectConnection(createLiveApiError(undefined, "no answer in 15 seconds")),
        SETUP_TIMEOUT_MS,
      );
      const connecting = client.live.connect({
        model: this.profile.model,
        config: buildLiveConfig(this.profile, this.handle),
        callbacks: {
          onmessage: (message) => {
            if (!socket) bufferedMessages.push(message);
            else if (socket === this.socket) this.receive(message);
          },
          onerror: (event) => {
            transportError = event.message ?? "";
          },
          onclose: ({ code, reason }) => {
            const failure = createLiveApiError(code, reason || transportError);
            if (!socket) rejectConnection(failure);
            else if (socket === this.socket) this.handleClose(failure);
          },
        },
      });
      connecting.then((opened) => {
        clearTimeout(timer);
        resolve();
        if (rejected || this.closed.signal.aborted) return opened.close();
        ensureMessageOrder(opened);
        socket = opened;
        this.socket = opened;
        this.listener.onConnected(mode);
        for (const message of bufferedMessages) this.receive(message);
      }, rejectConnection);
    });
  }

  private receive(message: LiveServerMessage): void {
    const update = message.sessionResumptionUpdate;
    if (update?.newHandle && update.resumable !== false) {
      this.handle = update.newHandle;
      this.listener.onCheckpoint();
    }
    if (message.goAway) this.goingAway = true;
    this.listener.message(message);
  }

  /** A non-retryable error is retried once, since the service also sends one when a go-away deadline passes. */
  private handleClose(failure: LiveApiError): void {
    const now = Date.now();
    this.dropTimestamps = [...this.dropTimestamps.filter((timestamp) => now - timestamp < DROP_LIMIT.withinMs), now];
    if (this.dropTimestamps.length < (failure.retryable ? DROP_LIMIT.count : 2)) this.replaceConnection();
    else this.listener.failed(failure.message);
  }
}

/**
 * Gemini sends binary frames. A browser gives them to the SDK as Blobs, which it reads asynchronously, so audio chunks
 * can be reordered and a close can precede the last handle. It reads ArrayBuffers synchronously, but has no option for them.
 */
function ensureMessageOrder({ conn }: Session): void {
  if ("ws" in conn) Object.assign(conn.ws ?? {}, { binaryType: "arraybuffer" });
}
