// A loopback Gemini Live service for the real SDK. Paths, token rules and message shapes follow @google/genai 2.32.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { LiveClientMessage, LiveClientSetup } from "@google/genai";
import { type WebSocket, WebSocketServer } from "ws";
import { type LiveScript, MockLiveAgent } from "./live-agent";

export const MOCK_LIVE_API_KEY = "mock-live-key";

const QUOTA_MESSAGE = "You exceeded your current quota, please check your plan and billing details.";
const INVALID_KEY_MESSAGE = "API key not valid. Please pass a valid API key.";
const SOCKET_PATH =
  /^\/+ws\/google\.ai\.generativelanguage\.(\w+)\.GenerativeService\.BidiGenerateContent(Constrained)?\?(.*)$/;

interface Token {
  uses: number;
  expireTime: string;
  newSessionExpireTime: string;
  bidiGenerateContentSetup?: LiveClientSetup;
  fieldMask?: string;
}

export type GeminiLiveMock = Awaited<ReturnType<typeof startGeminiLiveMock>>;

export async function startGeminiLiveMock(script: LiveScript) {
  const tokens = new Map<string, Token>();
  /** For each handle, the number of turns that its session had answered. */
  const handles = new Map<string, number>();
  const connections: { credential: string; setup: LiveClientSetup; agent: MockLiveAgent }[] = [];
  const mock = { script, tokens, connections, quotaUsedUp: false };

  const server = createServer(async (request, response) => {
    const sendJson = (status: number, body: object) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    const sendError = (code: number, message: string) => sendJson(code, { error: { code, message } });
    if (request.method !== "POST" || request.url !== "/v1alpha/auth_tokens") return sendError(404, "Not found.");
    if (request.headers["x-goog-api-key"] !== MOCK_LIVE_API_KEY) return sendError(400, INVALID_KEY_MESSAGE);
    const name = `auth_tokens/${randomUUID()}`;
    tokens.set(name, (await json(request)) as Token);
    sendJson(200, { name });
  });

  /** Returns the credential and the effective setup, or else the close code and reason. */
  function authorizeSetup(
    request: IncomingMessage,
    requestedSetup?: LiveClientSetup,
  ): [number, string] | [string, LiveClientSetup] {
    const [, version, constrained, query] = SOCKET_PATH.exec(request.url ?? "") ?? [];
    const credential = new URLSearchParams(query).get(constrained ? "access_token" : "key") ?? "";
    if (!requestedSetup?.model?.startsWith("models/")) return [1007, "The first message must be a setup with a model."];
    if (mock.quotaUsedUp) return [1011, QUOTA_MESSAGE];
    if (!constrained)
      return credential === MOCK_LIVE_API_KEY ? [credential, requestedSetup] : [1007, INVALID_KEY_MESSAGE];

    const token = tokens.get(credential);
    if (version !== "v1alpha" || !token || new Date(token.expireTime) < new Date()) return [1008, "Invalid token."];
    // With no field mask, a token's setup replaces the client's altogether, resumption handle included.
    const locked = token.bidiGenerateContentSetup;
    const setup =
      locked && !token.fieldMask ? locked : { ...requestedSetup, model: locked?.model ?? requestedSetup.model };
    const resuming = setup.sessionResumption?.handle;
    if (!resuming && (token.uses-- < 1 || new Date(token.newSessionExpireTime) < new Date())) {
      return [1011, "Token has been used too many times"];
    }
    return [credential, setup];
  }

  function openSession(
    socket: WebSocket,
    request: IncomingMessage,
    first: LiveClientMessage,
  ): MockLiveAgent | undefined {
    const [credential, setup] = authorizeSetup(request, first.setup);
    if (typeof credential === "number") return void socket.close(credential, setup as string);
    const { sessionResumption, model } = setup as LiveClientSetup;
    if (!model?.includes("live")) return void socket.close(1008, `${model} is not found`);
    const handle = sessionResumption?.handle;
    if (handle && (!handles.has(handle) || mock.script.handles === "expired")) {
      return void socket.close(1008, "BidiGenerateContent session not found");
    }
    const issueHandle = (answered: number) => {
      if (!sessionResumption || mock.script.handles === "none") return undefined;
      const issued = randomUUID();
      handles.set(issued, answered);
      return issued;
    };
    const agent = new MockLiveAgent(socket, mock.script, handle ? handles.get(handle) : undefined, issueHandle);
    connections.push({ credential, setup: setup as LiveClientSetup, agent });
    return agent;
  }

  const sockets = new WebSocketServer({ server }).on("connection", (socket, request) => {
    let agent: MockLiveAgent | undefined;
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => {
      const message: LiveClientMessage = JSON.parse(String(data));
      if (agent) agent.receive(message);
      else agent = openSession(socket, request, message);
    });
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(mock, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  });
}
