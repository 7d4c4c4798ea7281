import { once } from "node:events";
import type { IncomingMessage, Server } from "node:http";

/**
 * Aborting a GET or a job claim loses no data, and a paused player or an idle worker keeps one open for a long time.
 */
const shouldAwaitResponse = ({ method, url }: IncomingMessage) => method !== "GET" && url !== "/api/worker/claim";

/**
 * Returns a function that stops `server` accepting connections and resolves when all in-flight writes have responded.
 */
export function createRequestDrainer(server: Server): () => Promise<void> {
  const inFlightRequests = new Set<Promise<unknown>>();
  server.on("request", (request, response) => {
    if (!server.listening) response.setHeader("connection", "close");
    if (!shouldAwaitResponse(request)) return;
    const responseClosed = once(response, "close").catch(() => {});
    inFlightRequests.add(responseClosed);
    void responseClosed.then(() => inFlightRequests.delete(responseClosed));
  });
  return async () => {
    server.close();
    while (inFlightRequests.size > 0) await Promise.all(inFlightRequests);
  };
}
