/** Characters [`start`, `end`) of the source text. */
export interface TextRange {
  start: number;
  end: number;
}

/** One word in its normal form. Several may share a range, as "I" and "would" do in "I'd". */
export interface Token extends TextRange {
  text: string;
}

/** Alternative token sequences for a range of text: "he's" may be "he has", and "12" may be "one two". */
export interface Ambiguity extends TextRange {
  alternatives: string[][];
}

export type EntityKind =
  | "amount"
  | "dose"
  | "quantity"
  | "number"
  | "digits"
  | "code"
  | "spelling"
  | "date"
  | "time"
  | "email"
  | "website"
  | "name"
  | "proper-noun"
  | "key-term";

export interface Entity extends TextRange {
  kind: EntityKind;
  /** The canonical value: "42.5 dollars", "02139", "may", "june 3 2026", "9:30 pm", "david miller". */
  value: string;
  /** As it was written. */
  text: string;
}

export interface TextOptions {
  /** A BCP 47 tag. Languages other than English lose only their case and punctuation. */
  language?: string;
  keyTerms?: readonly string[];
}

export interface NormalizedText {
  text: string;
  tokens: Token[];
  /** In order, and never overlapping. */
  entities: Entity[];
  ambiguities: Ambiguity[];
}

/**
 * One step of an alignment, with indexes into the two lists of tokens.
 * The side that has no token here (`ref` of an insertion, `hyp` of a deletion) holds the index of its next one.
 */
export interface AlignmentStep {
  op: "match" | "substitution" | "deletion" | "insertion";
  ref: number;
  hyp: number;
}

export interface ErrorCounts {
  substitutions: number;
  deletions: number;
  insertions: number;
  errors: number;
  reference_words: number;
  /** May exceed 1. Against an empty reference, each inserted word adds 1. */
  rate: number;
}

/** One text's side of a mismatch. The range is empty if that text has no tokens there. */
export interface MismatchSide extends TextRange {
  text: string;
  /** Null when the words are not an entity. */
  value: string | null;
}

export interface EntityMismatch {
  kind: EntityKind;
  reference: MismatchSide;
  hypothesis: MismatchSide;
}

export interface TextComparison {
  reference: NormalizedText;
  /** Where its formatting is ambiguous, its tokens follow the reference's. */
  hypothesis: NormalizedText;
  steps: AlignmentStep[];
  counts: ErrorCounts;
  mismatches: EntityMismatch[];
}
