import { z } from "zod";
import { apiKeySchema, baseUrlSchema } from "@/lib/providers/settings";

export const remoteRecognizerFieldsSchema = z.object({
  /** Only this choice sends audio anywhere. Keys in the environment are never read. */
  provider: z.enum(["none", "deepgram", "openai"]).default("none"),
  api_key: apiKeySchema.default(""),
  /** Empty means Deepgram's own. */
  base_url: baseUrlSchema.default(""),
  model: z.string().trim().max(200).default(""),
  usd_per_minute: z.number("The price is a number of dollars.").min(0).max(100).default(0),
  /** For one request with its retries. */
  timeout_s: z.number("The timeout is a number of seconds.").min(1).max(600).default(120),
});

export const remoteRecognizerSchema = remoteRecognizerFieldsSchema
  .superRefine(({ provider, api_key, base_url, model }, context) => {
    const addIssue = (message: string) => context.addIssue({ code: "custom", message });
    if (provider !== "none" && !model) addIssue("Name the recogniser's model.");
    if (provider === "openai" && !base_url) addIssue("An OpenAI-compatible server needs an address.");
    if (provider === "deepgram" && !base_url && !api_key) addIssue("Deepgram needs an API key.");
  })
  .prefault({});

export type RemoteRecognizerSettings = z.infer<typeof remoteRecognizerSchema>;
