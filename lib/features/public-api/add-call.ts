import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { parse } from "node:path";
import { z } from "zod";
import { MAX_RECORDING_BYTES } from "@/lib/eval/audio/types";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { tagsSchema } from "@/lib/features/calls/tags";
import { type IngestDetails, ingestFiles } from "@/lib/features/ingestion/ingest-files";
import { getSourceSettings } from "@/lib/features/ingestion/uploads/source-settings";
import { getFileKind } from "@/lib/importers/file-kinds";
import { importSettingsSchema } from "@/lib/importers/import-options";
import { parseEmbeddedJson } from "@/lib/importers/json";
import { MAX_LOG_BYTES } from "@/lib/importers/limits";
import { mergeMappings } from "@/lib/importers/mapping";
import type { CallFiles } from "@/lib/importers/pairing/pair-files";
import { pairStoredFiles } from "@/lib/importers/pairing/pair-stored-files";
import type { StoredFile } from "@/lib/importers/stored-file";
import type { TranscriptMapping } from "@/lib/importers/types";
import { unpackZip } from "@/lib/importers/unpack";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { getStagingPath } from "@/lib/server/staging";
import { InputError } from "@/lib/shared/errors";
import { type MultipartForm, readMultipart } from "./multipart";
import { defineOperation } from "./operation";
import { binarySchema, timestampSchema } from "./value-schemas";

const FILE_FIELDS = {
  audio: [MAX_RECORDING_BYTES, "The recording, or a zip that holds one call."],
  caller_audio: [MAX_RECORDING_BYTES, "With agent_audio, in place of audio."],
  agent_audio: [MAX_RECORDING_BYTES, "With caller_audio, in place of audio."],
  log: [MAX_LOG_BYTES, "The call's log, in any format that Hearsay reads."],
  reference: [MAX_LOG_BYTES, "A person's transcript, as text."],
  metadata: [MAX_LOG_BYTES, "JSON with the call's id, start time and language, and no turns."],
} as const;

const FILE_LIMITS = new Map(Object.entries(FILE_FIELDS).map(([field, [limit]]) => [field, limit]));

const identifierSchema = z.string().trim().min(1).max(200);

const formFieldsSchema = z.object({
  call_id: identifierSchema
    .optional()
    .describe("Its id at its source, in place of the log's. It joins a log and audio sent apart."),
  source: identifierSchema.optional().describe("Where it comes from, in place of the log's. Its saved settings apply."),
  mapping: z
    .preprocess(parseEmbeddedJson, importSettingsSchema.shape.mapping)
    .optional()
    .describe('JSON, such as {"speakers": {"bot": "caller"}, "fields": {"text": "utterance"}}.'),
  language: importSettingsSchema.shape.language.describe("A BCP 47 tag, in place of the log's."),
  agent_text_origin: importSettingsSchema.shape.agentTextOrigin.describe(
    "Whether agent lines are what the agent meant to say, or a transcription.",
  ),
  started_at: timestampSchema.optional(),
  tags: z.preprocess(parseEmbeddedJson, tagsSchema).optional().describe('JSON, such as {"release": "v12"}.'),
  caller_channel: z.enum(["0", "1"]).transform(Number).optional(),
  audio_sha256: z
    .string()
    .regex(/^[\da-f]{64}(\+[\da-f]{64})?$/)
    .optional()
    .describe("In place of a recording that may be here already; 404 if it is not. For two files: caller+agent."),
  priority: z.enum(["api", "bulk"]).default("api").describe("A backlog goes behind new calls with bulk."),
});

const fileFields = Object.entries(FILE_FIELDS).map(([field, [, description]]) => [
  field,
  binarySchema.describe(description).optional(),
]);

const addedCallSchema = z.object({
  id: z.string().nullable().describe("Null only for a call that was skipped."),
  created: z.boolean().describe("False when the call was already here."),
  skipped: z.string().optional().describe("Why there was nothing to evaluate."),
});

const upload = { type: "multipart/form-data", schema: formFieldsSchema.extend(Object.fromEntries(fileFields)) };

export const addCallOperation = defineOperation({
  method: "post",
  path: "/calls",
  scope: "write",
  summary: "Add a call and queue its evaluation. The same call again gives the same id.",
  upload,
  responseSchema: addedCallSchema,
  run: ({ request }) => ingestForm(request),
});

export const addToCallOperation = defineOperation({
  method: "post",
  path: "/calls/{id}/files",
  scope: "write",
  summary: "Give a stored call its log, a reference or its missing recording, and evaluate it again.",
  upload,
  responseSchema: addedCallSchema,
  run: ({ request, id }) => ingestForm(request, requireCall(id).id),
});

async function ingestForm(request: Request, targetCallId?: number): Promise<z.input<typeof addedCallSchema>> {
  const form: MultipartForm = { fields: {}, files: new Map() };
  const scratchDirectory = getStagingPath(randomUUID());
  try {
    await readMultipart(request, FILE_LIMITS, form);
    const input = formFieldsSchema.parse(form.fields);
    if (form.files.size === 0 && !input.audio_sha256)
      throw new InputError("Send a recording in `audio`, a `log`, or both.");
    const details: IngestDetails = {
      into: targetCallId,
      source: input.source,
      mapping: input.mapping,
      language: input.language,
      agentTextOrigin: input.agent_text_origin,
      defaults: getSourceSettings(input.source ?? (targetCallId ? requireCall(targetCallId).source : undefined)),
      externalId: input.call_id,
      audioHash: input.audio_sha256,
      callerChannel: input.caller_channel,
      startedAt: input.started_at,
      tags: input.tags,
      priority: PRIORITY[input.priority],
    };
    const files = await getCallFiles(form, scratchDirectory, mergeMappings(details.defaults?.mapping, details.mapping));
    const outcome = await ingestFiles(files, details, [...form.files.values()]);
    return "skipped" in outcome ? { id: null, created: false, ...outcome } : { ...outcome, id: String(outcome.id) };
  } finally {
    const temporaryPaths = [scratchDirectory, ...[...form.files.values()].map(({ path }) => path)];
    await Promise.all(temporaryPaths.map((path) => rm(path, { recursive: true, force: true })));
  }
}

async function getCallFiles(
  { files }: MultipartForm,
  scratchDirectory: string,
  mapping: TranscriptMapping,
): Promise<CallFiles<StoredFile>> {
  const [audio, callerAudio, agentAudio, log, reference, metadata] = Object.keys(FILE_FIELDS).map((field) => {
    const file = files.get(field);
    return file && { path: file.name, location: file.path };
  });
  if (Boolean(callerAudio) !== Boolean(agentAudio) || (audio && callerAudio)) {
    throw new InputError("Send either `audio`, or both `caller_audio` and `agent_audio`.");
  }
  if (!audio || getFileKind(audio.path) !== "archive") {
    const { name } = parse((audio ?? callerAudio ?? log)?.path ?? "call");
    return { name, audio, callerAudio, agentAudio, log, reference, metadata };
  }
  const { calls } = await pairStoredFiles(await unpackZip(audio, scratchDirectory), { mapping });
  const [call] = calls;
  if (!call || calls.length > 1) {
    throw new InputError(`The zip holds ${calls.length} calls. Send one a request, or use \`hearsay import\`.`);
  }
  return { ...call, log: log ?? call.log, reference: reference ?? call.reference, metadata: metadata ?? call.metadata };
}
