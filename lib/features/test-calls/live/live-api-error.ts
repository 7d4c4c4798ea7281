import { InputError } from "@/lib/shared/errors";

/** A Gemini Live error, with a message for the user. */
export class LiveApiError extends InputError {
  constructor(
    message: string,
    /** Whether another connection could succeed. */
    readonly retryable: boolean,
  ) {
    super(message, 502);
  }
}

// WebSocket close codes: 1007 is an invalid payload, and 1008 a policy violation.
const REJECTION_CODES = [400, 404, 1007, 1008];

/**
 * `code` is a WebSocket close code or an HTTP status. Gemini uses one code for many causes, so `reason` is matched too.
 */
export function createLiveApiError(code: number | undefined, reason: string): LiveApiError {
  const detail = reason ? ` (${reason.trim()})` : "";
  if (code === 429 || /quota|resource.{1,10}exhausted|response: 429/i.test(reason)) {
    return new LiveApiError("The Gemini quota for this key is used up. Wait for it to reset, or raise it.", false);
  }
  if (code === 401 || code === 403 || /api.key|response: 40[13]/i.test(reason)) {
    return new LiveApiError(`Gemini refused the API key${detail}.`, false);
  }
  if (code !== undefined && REJECTION_CODES.includes(code)) {
    return new LiveApiError(`Gemini refused the call${detail}. Check the profile's model, voice and language.`, false);
  }
  return new LiveApiError(`The connection to Gemini failed${detail}.`, true);
}
