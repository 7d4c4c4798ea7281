import { FinishReason, type GenerateContentResponse, type GoogleGenAI, MediaModality } from "@google/genai";
import { createGeminiClient } from "./gemini-client";
import {
  MAX_PROVIDER_RETRIES,
  type ModelReply,
  type ProviderModel,
  SAMPLING_SEED,
  TRUNCATED_REPLY_MESSAGE,
} from "./model";
import type { TokenCounts } from "./prices";
import type { GeminiSettings } from "./settings";

function getTokenUsage({ usageMetadata: usage }: GenerateContentResponse): TokenCounts | null {
  if (usage?.promptTokenCount === undefined) return null;
  const audio = usage.promptTokensDetails?.find(({ modality }) => modality === MediaModality.AUDIO)?.tokenCount ?? 0;
  return {
    text_in: usage.promptTokenCount - audio,
    audio_in: audio,
    out: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
  };
}

function toModelReply(response: GenerateContentResponse): ModelReply {
  const tokens = getTokenUsage(response);
  const blockReason = response.promptFeedback?.blockReason;
  if (blockReason) return { tokens, unusable: `The provider blocked the prompt (${blockReason}).` };
  const finishReason = response.candidates?.[0]?.finishReason;
  if (finishReason === FinishReason.STOP) return { tokens, text: response.text ?? "" };
  if (finishReason === FinishReason.MAX_TOKENS) return { tokens, unusable: TRUNCATED_REPLY_MESSAGE };
  return { tokens, unusable: `The model did not finish its reply${finishReason ? ` (${finishReason})` : ""}.` };
}

export function createGeminiModel(settings: GeminiSettings): ProviderModel {
  let client: GoogleGenAI | undefined;
  return {
    name: settings.model,
    async ask({ instruction, parts, schema, maxOutputTokens }, signal) {
      client ??= createGeminiClient(settings);
      const response = await client.models.generateContent({
        model: settings.model,
        contents: parts.map((part) =>
          "text" in part ? part : { inlineData: { mimeType: "audio/wav", data: part.wav.toBase64() } },
        ),
        config: {
          systemInstruction: instruction,
          responseMimeType: "application/json",
          responseJsonSchema: schema,
          seed: SAMPLING_SEED,
          maxOutputTokens,
          // Each continuation is another billed request, which the budget has not allowed for.
          automaticContinuation: false,
          abortSignal: signal,
          httpOptions: { retryOptions: { attempts: MAX_PROVIDER_RETRIES + 1, initialDelay: 0.5 } },
        },
      });
      return toModelReply(response);
    },
  };
}
