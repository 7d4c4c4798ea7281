import { InputError } from "@/lib/shared/errors";
import { createTooLargeError } from "../staging";

/** Streams the request's body. Throws 413 before reading if Content-Length exceeds `maxBytes`. */
export function streamRequestBody(request: Request, maxBytes: number): AsyncIterable<Uint8Array> | Uint8Array[] {
  if (Number(request.headers.get("content-length")) > maxBytes) throw createTooLargeError(maxBytes);
  return request.body ? readChunks(request.body) : [];
}

/**
 * If the consumer stops early, the remainder is read and discarded. Unread, it would block the connection's next
 * request.
 */
async function* readChunks(body: ReadableStream<Uint8Array>): AsyncIterable<Uint8Array> {
  try {
    yield* body.values({ preventCancel: true });
  } finally {
    body.pipeTo(new WritableStream()).catch(() => {});
  }
}

export async function readRequestBytes(request: Request, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of streamRequestBody(request, maxBytes)) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) throw createTooLargeError(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readRequestJson(request: Request, maxBytes = 2 ** 20): Promise<unknown> {
  const text = (await readRequestBytes(request, maxBytes)).toString();
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("The request's body is not valid JSON.");
  }
}
