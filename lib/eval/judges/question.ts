import { z } from "zod";
import type { ModelRequest, RequestPart } from "@/lib/providers/model";
import type { TokenCounts } from "@/lib/providers/prices";
import { AUDIO_TOKEN_CEILING_FACTOR, AUDIO_TOKENS_PER_SECOND } from "./parameters";
import type { JudgeName, NotJudged } from "./types";

export interface JudgeQuestion<Answer> {
  judge: JudgeName;
  /**
   * The prompt's version. Increment it when the prompt's meaning changes, since each version is calibrated separately.
   */
  prompt: string;
  instruction: string;
  parts: RequestPart[];
  answer: z.ZodType<Answer>;
  maxOutputTokens: number;
}

export type AskJudge = <Answer>(question: JudgeQuestion<Answer>) => Promise<{ answer: Answer; version: string }>;

export class NotJudgedError extends Error {
  constructor(
    readonly code: NotJudged["cause"],
    reason: string,
  ) {
    super(reason);
  }
}

export function buildModelRequest({
  instruction,
  parts,
  answer,
  maxOutputTokens,
}: Omit<JudgeQuestion<unknown>, "judge" | "prompt">): ModelRequest {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(answer);
  return { instruction, parts, schema, maxOutputTokens };
}

export function measureRequestInput({ instruction, parts, schema }: ModelRequest) {
  const text = [instruction, JSON.stringify(schema), ...parts.map((part) => ("text" in part ? part.text : ""))];
  const audioMs = parts.reduce((sum, part) => sum + ("wav" in part ? part.duration_ms : 0), 0);
  return { textBytes: Buffer.byteLength(text.join("")), audioSeconds: audioMs / 1000 };
}

/**
 * An upper bound on billed tokens: one for each byte of text, and `AUDIO_TOKEN_CEILING_FACTOR` times the audio
 * estimate.
 */
export function computeTokenCeiling(request: ModelRequest): TokenCounts {
  const { textBytes, audioSeconds } = measureRequestInput(request);
  return {
    text_in: textBytes,
    audio_in: audioSeconds * AUDIO_TOKENS_PER_SECOND * AUDIO_TOKEN_CEILING_FACTOR,
    out: request.maxOutputTokens,
  };
}
