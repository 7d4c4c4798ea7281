import { GoogleGenAI } from "@google/genai";
import { InputError } from "@/lib/shared/errors";
import { describeMissingGeminiSetting, getGeminiKey } from "./gemini-key";
import { type GeminiSettings, geminiSettingsSchema } from "./settings";

export function createGeminiClient(settings: GeminiSettings, apiVersion?: string): GoogleGenAI {
  const missingSettingMessage = describeMissingGeminiSetting(settings);
  if (missingSettingMessage) throw new InputError(missingSettingMessage);
  const vertexai = settings.backend === "vertex";
  const { project, location, base_url } = settings;
  return new GoogleGenAI({
    vertexai,
    apiKey: getGeminiKey(settings),
    ...(vertexai && project ? { project, location: location || "global" } : {}),
    httpOptions: { apiVersion: apiVersion ?? (vertexai ? "v1" : "v1beta"), ...(base_url ? { baseUrl: base_url } : {}) },
  });
}

/** For the command line, where requesting Gemini counts as consent to send data to it. */
export function readGeminiEnvironment(): GeminiSettings {
  const { GEMINI_API_KEY, GOOGLE_GEMINI_BASE_URL, HEARSAY_JUDGE_MODEL } = process.env;
  if (!GEMINI_API_KEY?.trim()) throw new InputError("Set GEMINI_API_KEY to use Gemini.");
  const parsed = geminiSettingsSchema.safeParse({
    api_key: GEMINI_API_KEY,
    base_url: GOOGLE_GEMINI_BASE_URL,
    model: HEARSAY_JUDGE_MODEL || undefined,
  });
  if (parsed.success) return parsed.data;
  throw new InputError(`Check Gemini's environment variables. ${parsed.error.issues[0]?.message}`);
}
