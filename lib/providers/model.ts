import type { TokenCounts } from "./prices";

export type RequestPart = { text: string } | { wav: Uint8Array; duration_ms: number };

export interface ModelRequest {
  /** The system prompt: Hearsay's text and the team's settings. It never contains data from a call. */
  instruction: string;
  parts: RequestPart[];
  /** JSON Schema for the reply. */
  schema: Record<string, unknown>;
  maxOutputTokens: number;
}

/** A reply that was cut off or blocked is still billed. Tokens are null when the provider reports none. */
export type ModelReply = { tokens: TokenCounts | null } & ({ text: string } | { unusable: string });

export interface ProviderModel {
  name: string;
  /** Throws when no reply came. The signal bounds all attempts together, so a timeout is never paid for twice. */
  ask(request: ModelRequest, signal: AbortSignal): Promise<ModelReply>;
}

export const SAMPLING_SEED = 20_270;

/** The number of retries after a rate limit or a server error, neither of which is billed. */
export const MAX_PROVIDER_RETRIES = 2;

export const TRUNCATED_REPLY_MESSAGE = "The model's reply was cut off.";
