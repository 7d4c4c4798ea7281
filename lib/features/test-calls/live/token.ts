import { ApiError, type GoogleGenAI, Modality } from "@google/genai";
import { getErrorMessage } from "@/lib/shared/errors";
import { createLiveApiError } from "./live-api-error";
import { MAX_LIVE_CALL_MS } from "./pcm";

/** The only version of the API that has tokens. */
export const TOKEN_API_VERSION = "v1alpha";

/** The ephemeral credentials that a browser receives instead of the API key. */
export interface LiveCredentials {
  token: string;
  /** Set when Gemini is reached at an address other than Google's. */
  base_url?: string;
}

/**
 * Creates a token for one audio session with `model`. The session must start within a minute; the token outlasts the
 * longest call.
 */
export async function createEphemeralToken(client: GoogleGenAI, model: string): Promise<string> {
  const getExpiryTime = (ms: number) => new Date(Date.now() + ms).toISOString();
  const config = {
    uses: 1,
    newSessionExpireTime: getExpiryTime(60_000),
    expireTime: getExpiryTime(MAX_LIVE_CALL_MS + 120_000),
    liveConnectConstraints: { model, config: { responseModalities: [Modality.AUDIO] } },
    // Without this the whole setup is locked, and the service ignores the resumption handle.
    lockAdditionalFields: [],
    abortSignal: AbortSignal.timeout(15_000),
  };
  const { name } = await client.authTokens.create({ config }).catch((error) => {
    if (!(error instanceof ApiError)) throw createLiveApiError(undefined, getErrorMessage(error));
    throw createLiveApiError(error.status, /"message":\s*"([^"]*)"/.exec(error.message)?.[1] ?? `HTTP ${error.status}`);
  });
  if (!name) throw createLiveApiError(undefined, "it issued no token");
  return name;
}
