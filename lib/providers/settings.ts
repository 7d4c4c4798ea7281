import { z } from "zod";
import { DEFAULT_PRICES, findPrice, priceSchema } from "./prices";

const DEFAULT_GEMINI_MODEL = "gemini-3.8-flash";

const shortTextSchema = z.string().trim().max(200);
export const apiKeySchema = z
  .string()
  .trim()
  .max(1000)
  .regex(/^[!-~]*$/, "An API key has no spaces or accented letters.");
export const baseUrlSchema = z
  .string()
  .trim()
  .max(500)
  .refine((url) => url === "" || (/^https?:\/\/[^@?#]+$/i.test(url) && URL.canParse(url)), {
    message: "An address starts with http:// or https:// and holds no password or query.",
  });

export const geminiSettingsSchema = z.object({
  /** Each use needs separate consent: enabling `test_calls` sends no recording to the judges. */
  judges: z.boolean().default(false),
  test_calls: z.boolean().default(false),
  backend: z.enum(["gemini-api", "vertex"]).default("gemini-api"),
  api_key: apiKeySchema.default(""),
  project: shortTextSchema.regex(/^[\w.:-]*$/, "That is not a Google Cloud project id.").default(""),
  location: shortTextSchema.regex(/^[a-z\d-]*$/, "A location looks like europe-west4 or global.").default(""),
  base_url: baseUrlSchema.default(""),
  model: shortTextSchema.regex(/^[\w./@-]+$/, "Name a Gemini model.").default(DEFAULT_GEMINI_MODEL),
});

/** When `judges` is true, this server replaces Gemini as the text judge. */
export const openAiSettingsSchema = z.object({
  judges: z.boolean().default(false),
  api_key: apiKeySchema.default(""),
  base_url: baseUrlSchema.default(""),
  model: shortTextSchema.default(""),
});

export const providerSettingsSchema = z
  .object({
    gemini: geminiSettingsSchema.prefault({}),
    openai: openAiSettingsSchema.prefault({}),
    prices: z.array(priceSchema).max(50).default(DEFAULT_PRICES),
    daily_budget_usd: z.number("The budget is a number of dollars.").min(0).max(1_000_000).default(5),
  })
  .superRefine(({ gemini, openai, prices }, context) => {
    const addIssue = (message: string) => context.addIssue({ code: "custom", message });
    if (openai.judges && !(openai.base_url && openai.model)) {
      addIssue("The OpenAI-compatible server needs an address and a model.");
    }
    for (const { judges, model } of [gemini, openai]) {
      if (judges && model && !findPrice(model, prices)) {
        addIssue(`Add a price for ${model}, so that the budget can hold. Use 0 for a model that you host.`);
      }
    }
    if (new Set(prices.map(({ model }) => model)).size < prices.length) addIssue("A model has two rows of prices.");
  });

export type GeminiSettings = z.infer<typeof geminiSettingsSchema>;
export type OpenAiSettings = z.infer<typeof openAiSettingsSchema>;
export type ProviderSettings = z.infer<typeof providerSettingsSchema>;
