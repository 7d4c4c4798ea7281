import { EndSensitivity, type LiveConnectConfig, Modality, StartSensitivity } from "@google/genai";
import type { AgentProfile } from "./profile";

const START_SENSITIVITIES = {
  low: StartSensitivity.START_SENSITIVITY_LOW,
  high: StartSensitivity.START_SENSITIVITY_HIGH,
};
const END_SENSITIVITIES = { low: EndSensitivity.END_SENSITIVITY_LOW, high: EndSensitivity.END_SENSITIVITY_HIGH };

/** Converts `profile` to a Live API configuration. With `handle`, it resumes the session that issued the handle. */
export function buildLiveConfig(profile: AgentProfile, handle?: string): LiveConnectConfig {
  const functionDeclarations = profile.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return {
    responseModalities: [Modality.AUDIO],
    systemInstruction: profile.instructions,
    speechConfig: {
      languageCode: profile.language,
      voiceConfig: { prebuiltVoiceConfig: { voiceName: profile.voice } },
    },
    realtimeInputConfig: {
      automaticActivityDetection: {
        startOfSpeechSensitivity: START_SENSITIVITIES[profile.start_sensitivity],
        endOfSpeechSensitivity: END_SENSITIVITIES[profile.end_sensitivity],
        prefixPaddingMs: profile.prefix_padding_ms,
        silenceDurationMs: profile.silence_duration_ms,
      },
    },
    inputAudioTranscription: {},
    outputAudioTranscription: {},
    // The SDK rejects `transparent` outside Vertex AI, so `LiveCall` resends lost audio.
    sessionResumption: { handle },
    tools: functionDeclarations.length > 0 ? [{ functionDeclarations }] : undefined,
  };
}
