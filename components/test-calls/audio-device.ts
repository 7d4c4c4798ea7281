import { FRAME_MS, SAMPLE_RATES, toPcmSampleCount } from "@/lib/features/test-calls/live/pcm";
import { closeMicrophone, openMicrophone } from "./microphone";

/** A whole multiple of both of Gemini's rates, so that one clock serves both sides. */
const CONTEXT_RATE = 48_000;
/** The resonance, in decibels, of each stage of an eighth-order Butterworth filter. */
const FILTER_STAGE_Q_DB = [-5.85, -4.42, -0.92, 8.17];

/** The browser's audio input and output, on the AudioContext's clock. */
export class BrowserAudioDevice {
  private readonly context = new AudioContext({ sampleRate: CONTEXT_RATE, latencyHint: "interactive" });
  private readonly queued = new Set<AudioBufferSourceNode>();
  private microphone?: MediaStream;

  async listen(onFrame: (frame: Int16Array, atMs: number) => void, onUnplugged: () => void): Promise<void> {
    const { context } = this;
    await context.audioWorklet.addModule("/microphone-worklet.js");
    this.microphone = await openMicrophone();
    // The user may have hung up while the permission prompt was open.
    if (context.state === "closed") return closeMicrophone(this.microphone);
    for (const track of this.microphone.getTracks()) track.addEventListener("ended", onUnplugged);

    const framer = new AudioWorkletNode(context, "microphone", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
      processorOptions: {
        step: CONTEXT_RATE / SAMPLE_RATES.caller,
        frameSamples: toPcmSampleCount(FRAME_MS, "caller"),
      },
    });
    framer.port.onmessage = ({ data }) => onFrame(data.frame, data.atMs);
    const lowPass = FILTER_STAGE_Q_DB.map(
      (Q) => new BiquadFilterNode(context, { frequency: SAMPLE_RATES.caller * 0.45, Q }),
    );
    const chain: AudioNode[] = [context.createMediaStreamSource(this.microphone), ...lowPass, framer];
    chain.reduce((from, to) => from.connect(to));
    await context.resume();
  }

  now(): number {
    return this.context.currentTime * 1000;
  }

  play(samples: Int16Array, atMs: number): void {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATES.agent });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32_768),
      0,
    );
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.context.destination);
    source.onended = () => this.queued.delete(source);
    source.start(atMs / 1000);
    this.queued.add(source);
  }

  stop(): void {
    for (const source of this.queued) source.stop();
    this.queued.clear();
  }

  close(): void {
    if (this.microphone) closeMicrophone(this.microphone);
    if (this.context.state !== "closed") void this.context.close();
  }
}
