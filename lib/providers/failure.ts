import { isInputError } from "@/lib/shared/errors";

export const MALFORMED_REPLY_MESSAGE = "The model's reply was malformed.";

const MESSAGE_BY_STATUS: Record<number, string> = {
  400: "The provider refused the request. Check the key and the model.",
  401: "The provider refused the key.",
  403: "The provider refused the key, or it may not use this model.",
  404: "The provider has no such model at this address.",
  429: "The provider's rate limit was reached.",
};

/**
 * Describes why a request got no reply, and whether the provider may have billed it anyway.
 * The provider's message is omitted, as it can contain the API key or the call's text.
 */
export function describeProviderFailure(error: unknown, timedOut: boolean): { reason: string; maybeBilled: boolean } {
  if (timedOut) return { reason: "The provider did not answer in time.", maybeBilled: true };
  if (isInputError(error)) return { reason: error.message, maybeBilled: false };
  if (error instanceof SyntaxError) return { reason: MALFORMED_REPLY_MESSAGE, maybeBilled: true };
  if (error instanceof Error && "status" in error && typeof error.status === "number") {
    return {
      reason: `${MESSAGE_BY_STATUS[error.status] ?? "The provider failed."} (HTTP ${error.status})`,
      maybeBilled: false,
    };
  }
  const isCredentialsError = error instanceof Error && /credentials/i.test(error.message);
  const reason = isCredentialsError
    ? "No Google Cloud credentials were found on this server."
    : "The provider could not be reached.";
  return { reason, maybeBilled: false };
}
