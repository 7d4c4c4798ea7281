import { z } from "zod";
import { parseAnswer } from "@/lib/eval/judges/client";
import { buildModelRequest } from "@/lib/eval/judges/question";
import type { JudgeModels } from "@/lib/eval/judges/services";
import { describeProviderFailure } from "@/lib/providers/failure";
import { createGeminiModel } from "@/lib/providers/gemini-model";
import { createOpenAiModel } from "@/lib/providers/openai-model";
import type { ProviderSettings } from "@/lib/providers/settings";
import { getErrorMessage, InputError } from "@/lib/shared/errors";

const TEST_TIMEOUT_MS = 20_000;

export function createJudgeModels({ gemini, openai }: ProviderSettings): JudgeModels {
  const audio = gemini.judges ? createGeminiModel(gemini) : null;
  return { audio, text: openai.judges ? createOpenAiModel(openai) : audio };
}

/** Sends one small structured request with no call data, and returns the model's name. Throws InputError on failure. */
export async function testProviderConnection(
  { gemini, openai }: ProviderSettings,
  provider: "gemini" | "openai",
): Promise<string> {
  if (provider === "openai" && !(openai.base_url && openai.model))
    throw new InputError("Give an address and a model first.");
  const model = provider === "gemini" ? createGeminiModel(gemini) : createOpenAiModel(openai);
  const answer = z.object({ ready: z.boolean() });
  const request = buildModelRequest({
    instruction: "This is a connection test.",
    parts: [{ text: "Are you ready?" }],
    answer,
    maxOutputTokens: 1000,
  });
  const timeout = AbortSignal.timeout(TEST_TIMEOUT_MS);
  const reply = await model.ask(request, timeout).catch((error: unknown) => {
    throw new InputError(describeProviderFailure(error, timeout.aborted).reason);
  });
  if ("unusable" in reply) throw new InputError(reply.unusable);
  try {
    parseAnswer(reply.text, answer);
  } catch (error) {
    throw new InputError(`${getErrorMessage(error)} The judges need a model that supports structured output.`);
  }
  return model.name;
}
