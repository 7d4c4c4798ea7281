import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import busboy from "busboy";
import { MAX_LOG_BYTES } from "@/lib/importers/limits";
import { streamRequestBody } from "@/lib/server/http/body";
import { createTooLargeError, type StagedFile, stageFile } from "@/lib/server/staging";
import { getErrorMessage, InputError } from "@/lib/shared/errors";

const MAX_PARTS = 20;

export interface MultipartForm {
  fields: Record<string, string>;
  files: Map<string, StagedFile & { name: string }>;
}

/**
 * Streams the request's files to the staging directory, each up to its limit in `fileLimits`. Each file is added to
 * `form` when it is stored, so that the caller can delete it even if this function throws.
 */
export async function readMultipart(
  request: Request,
  fileLimits: Map<string, number>,
  form: MultipartForm,
): Promise<void> {
  // The error names the largest file limit, because that is the documented one.
  const maxFileBytes = Math.max(...fileLimits.values());
  if (Number(request.headers.get("content-length")) > maxFileBytes + 2 * MAX_LOG_BYTES)
    throw createTooLargeError(maxFileBytes);
  const body = streamRequestBody(request, Infinity);
  const parser = createParser(request);
  const pendingWrites: Promise<unknown>[] = [];
  const seenFields = new Set<string>();
  let rejection: unknown;
  const rejectForm = (error: unknown) => {
    rejection ??= parser.errored ? undefined : error;
    parser.destroy(new Error(getErrorMessage(error)));
  };

  function receiveFile(field: string, name: string, content: Readable) {
    const limit = fileLimits.get(field);
    const isDuplicate = seenFields.has(field);
    seenFields.add(field);
    content.on("error", () => {});
    if (limit === undefined)
      return rejectForm(new InputError(`Files go in ${[...fileLimits.keys()].join(", ")}, not "${field}".`));
    if (isDuplicate) return rejectForm(new InputError(`The form has "${field}" twice. Send one call a request.`));
    pendingWrites.push(stageFile(content, limit).then((file) => form.files.set(field, { ...file, name }), rejectForm));
  }

  parser.on("file", (field, content, { filename }) => receiveFile(field, filename || field, content));
  parser.on("field", (field, value, { valueTruncated }) => {
    if (valueTruncated) rejectForm(createTooLargeError(MAX_LOG_BYTES));
    // A log is text, so it is accepted as a plain field. Decoding audio as text would corrupt it.
    else if (fileLimits.get(field) === MAX_LOG_BYTES) receiveFile(field, field, Readable.from([Buffer.from(value)]));
    else if (fileLimits.has(field))
      rejectForm(new InputError(`Send "${field}" as a file, as in curl -F ${field}=@call.wav.`));
    else form.fields[field] = value;
  });
  parser.on("partsLimit", () => rejectForm(new InputError(`The form has more than ${MAX_PARTS} parts.`)));

  const parseError = await pipeline(Readable.from(body), parser).catch((error: unknown) => error);
  await Promise.all(pendingWrites);
  if (rejection) throw rejection;
  if (parseError) throw new InputError(`The form is damaged or was cut short (${getErrorMessage(parseError)}).`);
}

function createParser(request: Request) {
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data;.*boundary=/i.test(type)) {
    throw new InputError("Send multipart/form-data, as in curl -F audio=@call.wav -F log=@call.json.", 415);
  }
  try {
    const limits = { parts: MAX_PARTS, fieldSize: MAX_LOG_BYTES };
    return busboy({ headers: { "content-type": type }, defParamCharset: "utf8", limits });
  } catch (error) {
    throw new InputError(`The form is damaged (${getErrorMessage(error)}).`);
  }
}
