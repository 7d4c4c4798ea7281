// Runs on the audio thread. It keeps every nth sample of the filtered microphone, and posts frames with their times.
registerProcessor(
  "microphone",
  class extends AudioWorkletProcessor {
    constructor({ processorOptions: { step, frameSamples } }) {
      super();
      this.step = step;
      this.frame = new Int16Array(frameSamples);
    }

    // An unplugged microphone gives no input, which is recorded as silence.
    process([[input = new Float32Array(128)]]) {
      const { frame, step } = this;
      for (let index = 0; index < input.length; index++) {
        const position = (currentFrame + index) / step;
        if (!Number.isInteger(position)) continue;
        frame[position % frame.length] = Math.max(-1, Math.min(1, input[index])) * 32_767;
        if ((position + 1) % frame.length > 0) continue;
        this.port.postMessage({ frame, atMs: ((position + 1 - frame.length) * step * 1000) / sampleRate });
      }
      return true;
    }
  },
);
