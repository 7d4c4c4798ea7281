import type { Speaker } from "@/lib/eval/span";
import { toPcmSampleCount } from "./pcm";

/** A growable buffer of one speaker's audio on the call's timeline. Unwritten samples are zero. */
export class PcmTrack {
  private samples = new Int16Array(0);

  constructor(private readonly speaker: Speaker) {}

  write(samples: Int16Array, atMs: number): void {
    const start = toPcmSampleCount(atMs, this.speaker);
    if (start + samples.length > this.samples.length) {
      const grown = new Int16Array(Math.ceil((start + samples.length) * 1.5));
      grown.set(this.samples);
      this.samples = grown;
    }
    this.samples.set(samples, start);
  }

  eraseFrom(ms: number): void {
    this.samples.fill(0, toPcmSampleCount(ms, this.speaker));
  }

  read(fromMs: number, toMs: number): Int16Array {
    const [start, end] = [toPcmSampleCount(Math.max(0, fromMs), this.speaker), toPcmSampleCount(toMs, this.speaker)];
    const output = new Int16Array(Math.max(0, end - start));
    output.set(this.samples.subarray(start, end));
    return output;
  }
}
