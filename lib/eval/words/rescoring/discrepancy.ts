import type { Span } from "../../span";
import type { Entity, TextRange } from "../../text/types";
import type { AlignedLine } from "../../timeline/lines";

/** A difference between a line and its recognized text that is to be rescored against the audio. */
export interface Discrepancy {
  key: string;
  /** Whether the audio has another value than a logged entity, or lacks some of the agent's words. */
  kind: "entity" | "absence";
  line: AlignedLine;
  /** The logged characters under test. */
  subject: TextRange;
  /** The subject's range in the logged text and in the recognized text, each extended to the nearest matching words. */
  logged: TextRange;
  recognized: TextRange;
  span: Span;
  /** The logged entity that is the subject, or the first one in it. */
  entity?: Entity;
  /** The recognized entity that is aligned to it. */
  recognizedEntity?: Pick<Entity, "value" | "text" | "start" | "end">;
  /** The speaker said the logged value and then corrected it, and the log lacks the correction. */
  corrected?: boolean;
  /** The number of errors near the subject in words that are not entities. */
  nearbyErrorCount?: number;
}

export type DiscrepancyDraft = Omit<Discrepancy, "key" | "line" | "span">;
