import type { CallLog } from "@/lib/eval/call-log";

/** `other` is a third party, whose lines belong to neither side. */
export const SPEAKER_ROLES = ["caller", "agent", "other"] as const;

export type SpeakerRole = (typeof SPEAKER_ROLES)[number];

/** The parts of a turn that a table's columns or a JSON record's keys can hold. */
export const TURN_FIELDS = ["speaker", "text", "start", "end"] as const;

export type TurnField = (typeof TURN_FIELDS)[number];

/** A user's choices for a transcript whose structure is ambiguous. Entries that a file does not use are ignored. */
export interface TranscriptMapping {
  /** By speaker label, in lower case. */
  speakers?: Record<string, SpeakerRole>;
  /** The key or column that holds each part of a turn. */
  fields?: Partial<Record<TurnField, string>>;
}

/** How a plain transcript was read, so that a user can confirm or change it. */
export interface MappingPreview {
  /** Whether anything in it was inferred, or could not be. False once a `TranscriptMapping` resolves it all. */
  isAmbiguous: boolean;
  /** `role` is null where nothing indicates one. `sample` is the label's first line. */
  speakers: { label: string; role: SpeakerRole | null; lineCount: number; sample: string }[];
  /** For tables and JSON: the key in use for each part of a turn, and every key with a sample value. */
  fields?: { selected: Partial<Record<TurnField, string>>; available: { key: string; sample: string }[] };
}

export interface ImportedLog {
  /** The format's display name. */
  format: string;
  log: CallLog;
  /** For a plain transcript. */
  preview?: MappingPreview;
  /** Ids and recording file names that the file's header or top-level fields state, for pairing. */
  pairingKeys?: string[];
  /** The call's length, where the file states it or its timestamps imply it, for pairing. */
  durationMs?: number;
  /** A whole audio file, when the payload embeds one or lets us rebuild it. */
  audio?: Uint8Array;
  /** Why that audio's timing is an estimate. It does not hold for a real recording that comes with the log. */
  audioCaveat?: string;
  /** Why there is nothing to evaluate, for a call that never connected. */
  skipped?: string;
  /**
   * Offsets at which playback was interrupted, for a source whose rebuilt audio still contains the unplayed samples.
   */
  interruptions_ms?: number[];
}

/** Reads one source's logs, from parsed JSON or from text. */
export interface Importer<Content> {
  format: string;
  /** Set if the format cannot represent tool calls. */
  speechOnly?: true;
  recognizes(content: Content): boolean;
  read(content: Content, mapping: TranscriptMapping): Omit<ImportedLog, "format">;
}

/** What reading a file showed, for pairing and for the upload dialog. Empty for a file that has not been read. */
export interface FileSummary {
  /** For a text file. `unmapped` is a transcript that needs a `TranscriptMapping`. */
  content?: "log" | "unmapped" | "metadata" | "unreadable";
  /** Set for JSON that cannot be read as a log but states a call's id or start time. */
  hasMetadata?: boolean;
  format?: string;
  callId?: string;
  /** Whether `callId` comes from a plain transcript, and so identifies a call only within a named source. */
  hasLocalId?: boolean;
  holdsAudio?: boolean;
  skipped?: string;
  preview?: MappingPreview;
  pairingKeys?: string[];
  durationMs?: number;
  /** Whether `durationMs` may be only the last timestamp, after which the recording goes on. */
  isDurationImplied?: boolean;
  /** Why the file cannot be used as it is. */
  problem?: string;
}
