import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";

export interface MockResponse {
  status?: number;
  headers?: Record<string, string>;
  body?: Buffer;
}

/** A loopback mock of a platform's API or file store. It records each request in `requests`. */
export async function startRecordingHost(getResponse: (path: string, count: number) => MockResponse) {
  const requests: { path: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer(({ url: path = "", headers }, response) => {
    const mockResponse = getResponse(path, requests.push({ path, headers }));
    response.writeHead(mockResponse.status ?? 200, mockResponse.headers).end(mockResponse.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, requests, close: () => once(server.close(), "close") };
}
