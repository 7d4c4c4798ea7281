import type { Span } from "../span";

/** The rate that every model takes. */
export const MODEL_SAMPLE_RATE = 16_000;

export const TELEPHONE_SAMPLE_RATE = 8000;

export const PEAKS_PER_SECOND = 100;

export const MAX_RECORDING_MS = 4 * 60 * 60 * 1000;

export const MAX_RECORDING_BYTES = 2 * 1024 ** 3;

/** The recording as it was stored. */
export interface AudioFormat {
  codec: string;
  sample_rate: number;
  channels: number;
}

/** One mixed or dual-channel file, or one file for each speaker. */
export type AudioSource = { path: string } | { callerPath: string; agentPath: string };

export interface RecordingChannel {
  samples: Int16Array;
}

/** Audio that a file should hold and does not. */
export interface FileDamage {
  /** How much shorter the audio is than its header states. */
  missing_ms: number;
  /** Where packets could not be decoded. */
  undecodable_spans: Span[];
}

export interface Recording {
  format: AudioFormat;
  duration_ms: number;
  /** The rate of the channels' samples: 8 kHz for telephone audio, else 16 kHz. */
  sampleRate: number;
  /** One or two of equal length, in the file's order; caller then agent when each had a file. */
  channels: RecordingChannel[];
  /** Absent for an intact file. */
  damage?: FileDamage;
}
