import type { EntityKind, Token } from "../types";

/** A token with its source text, before normalization. */
export interface WrittenToken extends Token {
  raw: string;
  /** The text between the previous token and this one. */
  gap: string;
}

/** A candidate entity over the tokens in [`from`, `to`). */
export interface EntityCandidate {
  from: number;
  to: number;
  kind: EntityKind;
  value: string;
}

export function getTokenTexts(tokens: Token[], from: number, to: number): string[] {
  return tokens.slice(from, to).map((token) => token.text);
}
