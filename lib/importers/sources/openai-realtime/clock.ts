import { getElapsedMs } from "../../times";
import { BYTES_PER_MS, type RealtimeEvent, type RealtimeSettings } from "./records";

/** The maximum lead of a real-time client's sent audio over the server's VAD. */
const MAX_LEAD_MS = 2000;
const TOLERANCE_MS = 100;

export interface RealtimeClock {
  /** Each event's offset from the start of the input audio, in milliseconds. */
  times: (number | undefined)[];
  /** Whether `times` are measured. If not, each event has the end time of the caller's preceding speech. */
  exact: boolean;
  /** Whether the log holds all of the caller's audio. Loggers often shorten it. */
  hasCompleteAudio: boolean;
  /** Epoch milliseconds at which the input audio began. */
  start?: number;
}

/**
 * Derives event times from the first available of: logged timestamps, the duration of audio sent, the caller's turns.
 */
export function buildRealtimeClock(events: RealtimeEvent[], settings: RealtimeSettings): RealtimeClock {
  let byteCount = 0;
  const sentMs = events.map(({ type, audio = "" }) => {
    if (type === "input_audio_buffer.append") byteCount += Buffer.byteLength(audio, "base64");
    return byteCount / BYTES_PER_MS[settings.input];
  });
  const stops = events.flatMap(({ type, audio_end_ms: end, received }, index) =>
    type === "input_audio_buffer.speech_stopped" && end !== undefined
      ? [{ leadMs: (sentMs[index] ?? 0) - end, impliedStartMs: getElapsedMs(end, received) ?? Infinity }]
      : [],
  );
  const hasCompleteAudio = stops.length > 0 && stops.every(({ leadMs }) => leadMs > -TOLERANCE_MS);

  if (events.some(({ t_ms }) => t_ms !== undefined)) {
    return { times: events.map(({ t_ms }) => t_ms), exact: true, hasCompleteAudio };
  }
  // The `speech_stopped` event that implies the earliest start had the least network delay.
  const earliestStartMs = stops.reduce((minimum, { impliedStartMs }) => Math.min(minimum, impliedStartMs), Infinity);
  const firstSent = events.find(({ type }) => type === "input_audio_buffer.append") ?? events[0];
  const start = earliestStartMs < Infinity ? earliestStartMs : firstSent?.received;
  if (start !== undefined) {
    return { times: events.map(({ received }) => getElapsedMs(start, received)), exact: true, hasCompleteAudio, start };
  }
  if (hasCompleteAudio && stops.every(({ leadMs }) => leadMs < MAX_LEAD_MS))
    return { times: sentMs, exact: true, hasCompleteAudio };

  let lastSpeechEndMs = stops.length > 0 ? 0 : undefined;
  const times = events.map(({ type, audio_end_ms }) => {
    if (type === "input_audio_buffer.speech_stopped") lastSpeechEndMs = audio_end_ms;
    return lastSpeechEndMs;
  });
  return { times, exact: false, hasCompleteAudio };
}
