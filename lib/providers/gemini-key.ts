import type { GeminiSettings } from "./settings";

/** Falls back to GEMINI_API_KEY if no `api_key` is stored, but never sends that key to a custom `base_url`. */
export function getGeminiKey({ backend, api_key, base_url }: GeminiSettings): string | undefined {
  const fromEnvironment = backend === "gemini-api" && !base_url ? process.env.GEMINI_API_KEY?.trim() : undefined;
  return api_key || fromEnvironment || undefined;
}

/** Returns a message that names the missing setting, or null if `settings` are complete. */
export function describeMissingGeminiSetting(settings: GeminiSettings): string | null {
  if (getGeminiKey(settings)) return null;
  if (settings.backend === "gemini-api") return "Gemini needs an API key.";
  if (settings.base_url) return "Vertex AI at another address needs an API key.";
  return settings.project ? null : "Vertex AI needs a project or an API key.";
}
