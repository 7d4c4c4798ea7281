import {
  loadProviderView,
  providerFormSchema,
  saveProviderSettings,
} from "@/lib/features/evaluation/provider-settings";
import { MOCK_LIVE_API_KEY } from "../mocks/gemini-live";

/** Enables test calls against the Gemini mock at `base_url`. */
export function allowGemini(base_url: string) {
  const { form } = loadProviderView();
  const gemini = { ...form.gemini, test_calls: true, api_key: MOCK_LIVE_API_KEY, base_url };
  saveProviderSettings(providerFormSchema.parse({ ...form, gemini }), null);
}
