import type { Span, Speaker } from "../span";
import type { Recording } from "./types";

/** The index of the channel that holds `speaker`. Without `separate_speakers`, both speakers are on channel 0. */
export function getSpeakerChannel(
  speaker: Speaker,
  signal: { caller_channel: number; separate_speakers: boolean },
): number {
  if (!signal.separate_speakers) return 0;
  return speaker === "caller" ? signal.caller_channel : 1 - signal.caller_channel;
}

/** The channels' samples, caller then agent. A mono file has one. */
export function getChannelsCallerFirst(recording: Recording, callerChannel: number): Int16Array[] {
  const channels = recording.channels.map((channel) => channel.samples);
  return callerChannel === 1 ? channels.reverse() : channels;
}

/** A view of one channel's samples within `span`, clamped to the recording. */
export function getSpanSamples(recording: Recording, channelIndex: number, span: Span): Int16Array {
  const channel = recording.channels[channelIndex];
  if (!channel)
    throw new Error(`The recording has no channel ${channelIndex}: its channel count is ${recording.channels.length}.`);
  const toSampleIndex = (ms: number) => Math.max(0, Math.round((ms * recording.sampleRate) / 1000));
  return channel.samples.subarray(toSampleIndex(span.start_ms), toSampleIndex(span.end_ms));
}

export function concatenateSamples(parts: Float32Array[]): Float32Array {
  const result = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    result.set(part, offset);
    offset += part.length;
  }
  return result;
}
