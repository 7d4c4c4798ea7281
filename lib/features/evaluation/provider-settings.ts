import { z } from "zod";
import { describeMissingGeminiSetting, getGeminiKey } from "@/lib/providers/gemini-key";
import {
  geminiSettingsSchema,
  openAiSettingsSchema,
  type ProviderSettings,
  providerSettingsSchema,
} from "@/lib/providers/settings";
import { defineSetting } from "@/lib/server/db/settings";
import { InputError } from "@/lib/shared/errors";

const providerSetting = defineSetting("providers", providerSettingsSchema);

export const readProviderSettings = providerSetting.get;

/** A null key keeps the stored one. */
export const providerFormSchema = z.object({
  ...providerSettingsSchema.shape,
  gemini: geminiSettingsSchema.extend({ api_key: geminiSettingsSchema.shape.api_key.nullable() }),
  openai: openAiSettingsSchema.extend({ api_key: openAiSettingsSchema.shape.api_key.nullable() }),
});

export type ProviderForm = z.output<typeof providerFormSchema>;

/** The settings with each `api_key` redacted: null if one is stored, otherwise "". */
export function loadProviderView() {
  const { gemini, openai, ...rest } = readProviderSettings();
  const redactKey = (key: string) => (key ? null : "");
  const form: ProviderForm = {
    ...rest,
    gemini: { ...gemini, api_key: redactKey(gemini.api_key) },
    openai: { ...openai, api_key: redactKey(openai.api_key) },
  };
  return { form, keyInEnvironment: getGeminiKey(geminiSettingsSchema.parse({})) !== undefined };
}

interface Connection<Key> {
  api_key: Key;
  base_url: string;
}

/**
 * Returns the form's key, or the stored key if `base_url` is unchanged. Otherwise editing `base_url` could leak the
 * stored key.
 */
export function resolveApiKey(form: Connection<string | null>, stored: Connection<string>): string {
  if (form.api_key !== null) return form.api_key;
  if (stored.api_key && form.base_url !== stored.base_url) {
    throw new InputError("Enter the key again: a stored key is not sent to a new address.");
  }
  return stored.api_key;
}

export function withStoredKeys({ gemini, openai, ...rest }: ProviderForm): ProviderSettings {
  const stored = readProviderSettings();
  return {
    ...rest,
    gemini: { ...gemini, api_key: resolveApiKey(gemini, stored.gemini) },
    openai: { ...openai, api_key: resolveApiKey(openai, stored.openai) },
  };
}

export function saveProviderSettings(form: ProviderForm, userId: string | null): void {
  const settings = providerSettingsSchema.parse(withStoredKeys(form));
  const configError =
    (settings.gemini.judges || settings.gemini.test_calls) && describeMissingGeminiSetting(settings.gemini);
  if (configError) throw new InputError(configError);
  providerSetting.set(settings, userId);
}

export function isJudgingEnabled({ gemini, openai } = readProviderSettings()): boolean {
  return gemini.judges || openai.judges;
}
