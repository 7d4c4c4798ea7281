import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { combineRanges, parse as parseRange } from "range-parser";
import { InputError } from "@/lib/shared/errors";

// Readable.toWeb throws, uncaught, when a reader cancels, which seeking does. The DOM's types lack `from`.
const toWebStream = (ReadableStream as unknown as { from(chunks: AsyncIterable<Uint8Array>): ReadableStream }).from;

export function toReadableStream(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  return toWebStream.call(ReadableStream, chunks);
}

/** Each chunk costs one event loop iteration, so large chunks reduce latency on a busy server. */
const CHUNK_BYTES = 2 ** 19;

/** range-parser's code for a well-formed range that lies outside the file. */
const UNSATISFIABLE_RANGE = 2;

type RangeReader = (start: number, end: number) => BodyInit;

function createRangeResponse(request: Request, size: number, contentType: string, readRange: RangeReader): Response {
  const headers = new Headers({ "content-type": contentType, "accept-ranges": "bytes", "cache-control": "no-store" });
  const parsed = parseRange(size, request.headers.get("range") ?? "");
  const ranges = combineRanges(parsed.ranges);
  const isUnsatisfiable = ranges.length === 0 && parsed.code === UNSATISFIABLE_RANGE;
  if (isUnsatisfiable) return new Response(null, { status: 416, headers: { "content-range": `bytes */${size}` } });

  const range = ranges.length > 1 ? undefined : ranges[0];
  const { start, end } = range ?? { start: 0, end: size - 1 };
  headers.set("content-length", String(end - start + 1));
  if (range) headers.set("content-range", `bytes ${start}-${end}/${size}`);
  const body = request.method === "HEAD" || size === 0 ? null : readRange(start, end);
  return new Response(body, { status: range ? 206 : 200, headers });
}

/** Streams the file at `path`, with support for the Range header. */
export async function sendFile(request: Request, path: string, contentType: string): Promise<Response> {
  const file = await stat(path).catch(() => undefined);
  if (!file) throw new InputError("This call has no audio to play yet.", 404);
  return createRangeResponse(request, file.size, contentType, (start, end) =>
    toReadableStream(createReadStream(path, { start, end, highWaterMark: CHUNK_BYTES })),
  );
}

/** Sends `bytes` with support for the Range header, which a browser requires to seek in audio. */
export function sendBytes(request: Request, bytes: Uint8Array, contentType: string): Response {
  return createRangeResponse(request, bytes.length, contentType, (start, end) => bytes.slice(start, end + 1));
}

const ATTACHMENT_CONTENT_TYPES = {
  csv: "text/csv; charset=utf-8",
  jsonl: "application/jsonl; charset=utf-8",
  zip: "application/zip",
};

/** Creates a download response. Characters of `name` that are unsafe in a header or a file name become hyphens. */
export function createAttachmentResponse(
  name: string,
  type: keyof typeof ATTACHMENT_CONTENT_TYPES,
  body: BodyInit,
): Response {
  return new Response(body, {
    headers: {
      "content-type": ATTACHMENT_CONTENT_TYPES[type],
      "content-disposition": `attachment; filename="${name.replaceAll(/[^\w.-]+/g, "-")}.${type}"`,
      "cache-control": "no-store",
    },
  });
}
