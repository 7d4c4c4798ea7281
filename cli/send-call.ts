import { createHash } from "node:crypto";
import { openAsBlob } from "node:fs";
import { open } from "node:fs/promises";
import type { Tags } from "@/lib/eval/call-types";
import type { AssembledCall } from "@/lib/importers/assemble";
import { type ImportSettings, importSettingsSchema } from "@/lib/importers/import-options";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import type { ServerAddress } from "@/lib/worker/client";

/** The server rejects every call, so the import stops. */
export class ImportAbortedError extends InputError {}

export interface SendOptions extends ServerAddress {
  tags: Tags;
  source?: string;
  callerChannel?: number;
}

/** Adds a call to a server. A recording that is there already is not sent again, which is how an import resumes. */
export async function sendCall(
  { name, audio, log }: AssembledCall,
  options: SendOptions,
): Promise<{ created: boolean }> {
  const files = Object.entries(
    !audio
      ? {}
      : "path" in audio
        ? { audio: audio.path }
        : { caller_audio: audio.callerPath, agent_audio: audio.agentPath },
  );
  const form = new FormData();
  form.set("priority", "bulk");
  form.set("tags", JSON.stringify(options.tags));
  // A platform's log keeps its own source, so that its call is not stored twice.
  if (options.source && !log?.source) form.set("source", options.source);
  if (options.callerChannel !== undefined) form.set("caller_channel", String(options.callerChannel));
  // As it was imported here, so that the prompts and keys in a platform's payload never travel.
  if (log) form.set("log", new Blob([JSON.stringify(log)]), `${name}.json`);

  if (files.length > 0) {
    form.set("audio_sha256", (await Promise.all(files.map(([, path]) => computeSha256(path)))).join("+"));
    const known = await postCallForm(form, options);
    if (known.status !== 404) return readUploadResult(known);
    await known.body?.cancel();
    form.delete("audio_sha256");
  }
  // The server names a call after its file, less the extension.
  for (const [field, path] of files) form.set(field, await openAsBlob(path), `${name.replace(/[\\/]/g, "-")}.${field}`);
  return readUploadResult(await postCallForm(form, options));
}

/** Through one buffer, as collecting a stream's chunks costs several times as much as hashing them. */
async function computeSha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  const buffer = Buffer.allocUnsafe(2 ** 17);
  const file = await open(path);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return hash.digest("hex");
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}

/** The settings that the server has stored for `source`. */
export async function fetchImportSettings(source: string, server: ServerAddress): Promise<ImportSettings> {
  const response = await sendRequest(`/api/v1/import-settings?${new URLSearchParams({ source })}`, {}, server);
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new ImportAbortedError(body.error ?? describeStatus(response));
  return importSettingsSchema.parse({ ...body, agentTextOrigin: body.agent_text_origin });
}

const describeStatus = ({ status }: Response) => `The server answered ${status}, and may not be Hearsay.`;

const postCallForm = (body: FormData, server: ServerAddress) =>
  sendRequest("/api/v1/calls", { method: "POST", body }, server);

async function sendRequest(path: string, init: RequestInit, { url, token }: ServerAddress): Promise<Response> {
  const headers = { authorization: `Bearer ${token}` };
  try {
    // With no redirect to replay the body for, fetch keeps no copy of it in memory.
    return await fetch(new URL(path, url), { ...init, headers, redirect: "error", window: null });
  } catch (error) {
    const cause = getErrorMessage(error instanceof Error ? (error.cause ?? error) : error);
    throw new ImportAbortedError(`${url} cannot be reached (${cause}). Run this again to carry on from here.`);
  }
}

async function readUploadResult(response: Response): Promise<{ created: boolean }> {
  const { status } = response;
  const body: { created?: boolean; error?: string } = await response.json().catch(() => ({}));
  if (response.ok && body.created !== undefined) return { created: body.created };
  const message = body.error ?? describeStatus(response);
  throw [400, 409, 413].includes(status) ? new InputError(message) : new ImportAbortedError(message);
}
