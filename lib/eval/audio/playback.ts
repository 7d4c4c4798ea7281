import { getChannelsCallerFirst } from "./channels";
import { PEAKS_PER_SECOND, type Recording } from "./types";
import { createWavHeader, interleaveChannels } from "./wav";

const CHUNK_FRAMES = 1 << 18;

/** The recording as a WAV file that any browser plays and seeks exactly: caller left, agent right. */
export function* generatePlaybackWav(recording: Recording, callerChannel: number): Iterable<Uint8Array> {
  const channels = getChannelsCallerFirst(recording, callerChannel);
  const frames = channels[0]?.length ?? 0;
  yield createWavHeader({ channels: channels.length, sampleRate: recording.sampleRate, frames });
  for (let startFrame = 0; startFrame < frames; startFrame += CHUNK_FRAMES) {
    yield interleaveChannels(channels.map((samples) => samples.subarray(startFrame, startFrame + CHUNK_FRAMES)));
  }
}

/** The waveform to draw: absolute peaks from 0 to 255, all of the caller's and then all of the agent's. */
export function computePeaks(recording: Recording, callerChannel: number): Uint8Array {
  const channels = getChannelsCallerFirst(recording, callerChannel);
  const samplesPerPeak = recording.sampleRate / PEAKS_PER_SECOND;
  const peakCount = Math.ceil((channels[0]?.length ?? 0) / samplesPerPeak);
  const peaks = new Uint8Array(peakCount * channels.length);
  channels.forEach((samples, channelIndex) => {
    for (let index = 0; index < peakCount; index++) {
      const end = Math.min(samples.length, (index + 1) * samplesPerPeak);
      let peak = 0;
      for (let i = index * samplesPerPeak; i < end; i++) peak = Math.max(peak, Math.abs(samples[i] ?? 0));
      peaks[channelIndex * peakCount + index] = Math.round((peak * 255) / 32_768);
    }
  });
  return peaks;
}
