import type { MappingPreview } from "../types";

/** One turn as a file has it, before its role and times are resolved. */
export interface RawTurn {
  /** Undefined where the file names no speaker. */
  label?: string;
  text: string;
  /** Timestamps as they are written. */
  start?: string;
  end?: string;
  interrupted?: boolean;
  /** For messages, such as "Line 4". */
  location: string;
}

export type HeaderField = [key: string, value: string];

/** What every plain transcript format is parsed into. */
export interface RawTranscript {
  turns: RawTurn[];
  header: HeaderField[];
  caveats?: string[];
  /** For tables and JSON. `isInferred` says that a key was chosen by its values, not by its name. */
  fields?: NonNullable<MappingPreview["fields"]> & { isInferred: boolean };
  /** Set where the format guarantees that timestamps count from the start of the recording. */
  hasOffsets?: boolean;
}
