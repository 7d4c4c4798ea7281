import OpenAI from "openai";
import { MAX_PROVIDER_RETRIES, type ProviderModel, SAMPLING_SEED, TRUNCATED_REPLY_MESSAGE } from "./model";
import type { OpenAiSettings } from "./settings";

/** A text model on any server that implements OpenAI's chat completions API. */
export function createOpenAiModel({ base_url, api_key, model }: OpenAiSettings): ProviderModel {
  // All three are set explicitly, or the SDK would send this server the values in its environment variables.
  const account = { apiKey: api_key || "none", organization: null, project: null };
  const client = new OpenAI({ ...account, baseURL: base_url, maxRetries: MAX_PROVIDER_RETRIES });
  return {
    name: model,
    async ask({ instruction, parts, schema, maxOutputTokens }, signal) {
      const { choices, usage } = await client.chat.completions.create(
        {
          model,
          messages: [
            { role: "system", content: instruction },
            { role: "user", content: parts.flatMap((part) => ("text" in part ? [part.text] : [])).join("\n") },
          ],
          response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
          seed: SAMPLING_SEED,
          max_completion_tokens: maxOutputTokens,
        },
        { signal },
      );
      const tokens = usage ? { text_in: usage.prompt_tokens, audio_in: 0, out: usage.completion_tokens } : null;
      const choice = choices?.[0];
      if (choice?.finish_reason === "length") return { tokens, unusable: TRUNCATED_REPLY_MESSAGE };
      if (choice?.finish_reason === "content_filter" || choice?.message?.refusal) {
        return { tokens, unusable: "The provider blocked the prompt." };
      }
      return { tokens, text: choice?.message?.content ?? "" };
    },
  };
}
