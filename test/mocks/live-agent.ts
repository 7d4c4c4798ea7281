// One connection to the Gemini Live mock. It detects the caller's turns by energy, and replies from a script.
import type { FunctionCall, LiveClientMessage, LiveServerContent, LiveServerMessage } from "@google/genai";
import type { WebSocket } from "ws";

export interface ScriptedSpeech {
  text: string;
  /** 24 kHz mono. */
  samples: Int16Array;
}

export interface ScriptedTurn {
  /** The transcript that the mock returns for the caller's turn. */
  heard: string;
  /** With none, the turn is never answered. */
  responseSchema?: ScriptedSpeech;
  tool?: Pick<FunctionCall, "name" | "args">;
  /** A fault to inject once. "drop-while-speaking" terminates the socket 500 ms into the caller's turn. */
  fault?: "drop-while-speaking" | "drop-during-reply" | "drop-after-reply" | "go-away";
}

export interface LiveScript {
  /** Spoken unprompted, or else only once the client has sent text. */
  greeting?: ScriptedSpeech & { prompted?: boolean };
  turns: ScriptedTurn[];
  /** From the end of the caller's speech to the reply, counted on the caller's audio. */
  delayMs?: number;
  /** Transcripts come only once the turn is complete. */
  lateTranscripts?: boolean;
  handles?: "none" | "expired";
  /** The level, out of 32,768, above which the caller is speaking. */
  speechLevel?: number;
}

const CHUNK_SAMPLES = 4800;

export class MockLiveAgent {
  /** Everything from the client but audio. */
  readonly received: LiveClientMessage[] = [];
  /** How much speech each of the caller's turns held, from first sound to last. */
  readonly heardMs: number[] = [];
  audioMs = 0;
  private answered: number;
  private speech?: { startMs: number; endMs: number };
  private playback?: NodeJS.Timeout;
  private afterTool?: () => void;
  private afterReply?: () => void;

  constructor(
    private readonly socket: WebSocket,
    private readonly script: LiveScript,
    resumedTurnIndex: number | undefined,
    private readonly issueHandle: (answered: number) => string | undefined,
  ) {
    this.answered = resumedTurnIndex ?? 0;
    socket.on("close", () => clearTimeout(this.playback));
    this.send({ setupComplete: {} });
    this.checkpoint();
    if (resumedTurnIndex === undefined && script.greeting && !script.greeting.prompted) this.speak(script.greeting);
  }

  receive(message: LiveClientMessage): void {
    const { realtimeInput, clientContent, toolResponse } = message;
    if (realtimeInput?.audio) {
      if (realtimeInput.audio.mimeType === "audio/pcm;rate=16000") this.listen(realtimeInput.audio.data ?? "");
      else this.socket.close(1007, "Unsupported audio format.");
      return;
    }
    this.received.push(message);
    if (realtimeInput?.text && this.script.greeting) this.speak(this.script.greeting);
    if (clientContent) this.answered += clientContent.turns?.filter(({ role }) => role === "user").length ?? 0;
    if (toolResponse) this.afterTool?.();
  }

  private listen(data: string): void {
    const samples = new Int16Array(new Uint8Array(Buffer.from(data, "base64")).buffer);
    const level = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    const startMs = this.audioMs;
    this.audioMs += samples.length / 16;
    const turn = this.script.turns[this.answered];
    if (level > (this.script.speechLevel ?? 150)) {
      this.speech = { startMs: this.speech?.startMs ?? startMs, endMs: this.audioMs };
      const spokenMs = this.audioMs - this.speech.startMs;
      if (this.playback && spokenMs >= 100) this.finish({ interrupted: true });
      if (spokenMs >= 500 && this.consumeFault(turn, "drop-while-speaking")) this.socket.terminate();
    } else if (this.speech && this.audioMs - this.speech.endMs >= (this.script.delayMs ?? 800)) {
      this.heardMs.push(this.speech.endMs - this.speech.startMs);
      this.speech = undefined;
      if (turn) this.answer(turn);
    }
  }

  private answer(turn: ScriptedTurn): void {
    this.answered += 1;
    const transcribe = () => {
      for (const text of splitTranscript(turn.heard)) this.content({ inputTranscription: { text } });
    };
    if (this.consumeFault(turn, "drop-during-reply")) setTimeout(() => this.socket.terminate(), 300);
    const late = this.script.lateTranscripts;
    const reply = () => {
      if (!turn.responseSchema) return;
      this.speak(turn.responseSchema, () => {
        if (late) transcribe();
        if (this.consumeFault(turn, "drop-after-reply")) setTimeout(() => this.socket.terminate(), 50);
      });
    };
    if (!late) transcribe();
    if (this.consumeFault(turn, "go-away")) this.send({ goAway: { timeLeft: "50s" } });
    this.afterTool = reply;
    if (turn.tool) this.send({ toolCall: { functionCalls: [{ id: `call-${this.answered}`, ...turn.tool }] } });
    else reply();
  }

  /** Like the service, it sends a reply far faster than it plays, and completes the turn when playback would end. */
  private speak({ text, samples }: ScriptedSpeech, onComplete?: () => void): void {
    const transcribe = () => {
      for (const chunk of splitTranscript(text)) this.content({ outputTranscription: { text: chunk } });
    };
    if (!this.script.lateTranscripts) transcribe();
    for (let offset = 0; offset < samples.length; offset += CHUNK_SAMPLES) {
      const data = Buffer.from(samples.slice(offset, offset + CHUNK_SAMPLES).buffer).toString("base64");
      this.content({
        modelTurn: { role: "model", parts: [{ inlineData: { mimeType: "audio/pcm;rate=24000", data } }] },
      });
    }
    this.content({ generationComplete: true });
    this.afterReply = () => {
      if (this.script.lateTranscripts) transcribe();
      onComplete?.();
    };
    this.playback = setTimeout(() => this.finish(), samples.length / 24);
  }

  private finish(first?: LiveServerContent): void {
    clearTimeout(this.playback);
    this.playback = undefined;
    if (first) this.content(first);
    this.content({ turnComplete: true });
    this.checkpoint();
    this.afterReply?.();
  }

  private checkpoint(): void {
    const newHandle = this.issueHandle(this.answered);
    if (newHandle) this.send({ sessionResumptionUpdate: { newHandle, resumable: true } });
  }

  private consumeFault(turn: ScriptedTurn | undefined, fault: ScriptedTurn["fault"]): boolean {
    return turn !== undefined && turn.fault === fault && delete turn.fault;
  }

  private content(serverContent: LiveServerContent): void {
    this.send({ serverContent });
  }

  /** The service sends its JSON in binary frames. */
  private send(message: Omit<LiveServerMessage, "text" | "data">): void {
    this.socket.send(Buffer.from(JSON.stringify(message)));
  }
}

/** Transcripts are sent in chunks that include their own spaces and may split a word. */
function splitTranscript(text: string): string[] {
  return text.match(/.{1,7}/gs) ?? [];
}
