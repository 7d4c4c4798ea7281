import type { Recognizer } from "../recognizer";
import type { RemoteRecognizerSettings } from "./settings";

// Each SDK loads only when its provider is asked to transcribe.
const PROVIDERS = {
  deepgram: async () => (await import("./deepgram")).transcribeWithDeepgram,
  openai: async () => (await import("./openai")).transcribeWithOpenAi,
};

/** The recognizer that an admin has turned on, or null. */
export function createRemoteRecognizer(settings: RemoteRecognizerSettings): Recognizer | null {
  const { provider, model } = settings;
  if (provider === "none") return null;
  return {
    model: `${provider}/${model}`,
    // Providers keep adding languages, so an unsupported one is left for the provider to reject.
    supportsLanguage: () => true,
    transcribe: async (request) => (await PROVIDERS[provider]())(request, settings),
  };
}
