import { readProviderSettings } from "@/lib/features/evaluation/provider-settings";
import { createGeminiClient } from "@/lib/providers/gemini-client";
import { describeMissingGeminiSetting } from "@/lib/providers/gemini-key";
import type { GeminiSettings } from "@/lib/providers/settings";
import { InputError } from "@/lib/shared/errors";
import { createEphemeralToken, type LiveCredentials, TOKEN_API_VERSION } from "./live/token";

type TestCallClient = "browser" | "script";

/** The reason that `client` cannot start a test call, or null if it can. */
export function findTestCallConfigError(client: TestCallClient): string | null {
  const { gemini } = readProviderSettings();
  if (!gemini.test_calls)
    return "Test calls are off. They send the caller's voice to Gemini, so an admin must allow them.";
  if (client === "browser" && gemini.backend === "vertex") {
    return "Vertex AI issues no tokens for a browser, so talking to an agent needs a Gemini API key. Scenarios work with either.";
  }
  return describeMissingGeminiSetting(gemini);
}

export function requireTestCallSettings(client: TestCallClient): GeminiSettings {
  const configError = findTestCallConfigError(client);
  if (configError) throw new InputError(configError, 409);
  return readProviderSettings().gemini;
}

export async function createLiveCredentials(model: string): Promise<LiveCredentials> {
  const settings = requireTestCallSettings("browser");
  return {
    token: await createEphemeralToken(createGeminiClient(settings, TOKEN_API_VERSION), model),
    // The server's SDK reads this variable itself. The browser must connect to the host that issued the token.
    base_url: settings.base_url || process.env.GOOGLE_GEMINI_BASE_URL || undefined,
  };
}
