import type { IncomingMessage, ServerResponse } from "node:http";

/** The longest time that one request can delay an import. A paused player keeps its request open indefinitely. */
export const MAX_IMPORT_DELAY_MS = 300;

/**
 * A bulk import sends its next call as soon as the previous one returns, which saturates the event loop and delays
 * interactive requests. The returned function resolves when a request may start: immediately, except that `POST
 * /api/v1/calls` waits for the in-flight requests that have a cookie.
 */
export function createRequestPrioritizer(): (
  request: IncomingMessage,
  response: ServerResponse,
) => Promise<unknown> | undefined {
  const inFlightRequests = new Set<Promise<void>>();
  return ({ method, url, headers }, response) => {
    if (method === "POST" && url === "/api/v1/calls") return Promise.all(inFlightRequests);
    if (!headers.cookie) return undefined;
    const responseClosed = new Promise<void>((resolve) => {
      response.once("close", resolve);
      setTimeout(resolve, MAX_IMPORT_DELAY_MS).unref();
    });
    inFlightRequests.add(responseClosed);
    void responseClosed.then(() => inFlightRequests.delete(responseClosed));
    return undefined;
  };
}
