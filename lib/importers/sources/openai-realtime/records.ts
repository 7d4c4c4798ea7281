import type { z } from "zod";
import {
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  isRecord,
  numberSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
} from "../../fields";
import { checkCount } from "../../limits";

const itemSchema = createObjectSchema({
  id: textSchema,
  type: textSchema,
  role: textSchema,
  call_id: textSchema,
  name: textSchema,
  arguments: unknownSchema,
  output: unknownSchema,
  content: createListSchema(createObjectSchema({ transcript: textSchema, text: textSchema })),
});
const turnDetectionSchema = createObjectSchema({
  prefix_padding_ms: numberSchema,
  silence_duration_ms: numberSchema,
}).optional();
const transcriptionSchema = createObjectSchema({ model: displayTextSchema, language: displayTextSchema }).optional();
const streamSchema = createObjectSchema({
  format: unknownSchema,
  turn_detection: turnDetectionSchema,
  transcription: transcriptionSchema,
}).optional();

const sessionSchema = createObjectSchema({
  id: textSchema,
  model: displayTextSchema,
  prompt: createObjectSchema({ id: displayTextSchema, version: displayTextSchema }).optional(),
  audio: createObjectSchema({ input: streamSchema, output: streamSchema }).optional(),
  // The beta's names.
  input_audio_format: unknownSchema,
  output_audio_format: unknownSchema,
  turn_detection: turnDetectionSchema,
  input_audio_transcription: transcriptionSchema,
});

const eventSchema = createObjectSchema({
  type: textSchema,
  item_id: textSchema,
  call_id: textSchema,
  name: textSchema,
  arguments: unknownSchema,
  audio: textSchema,
  delta: textSchema,
  transcript: textSchema,
  text: textSchema,
  audio_start_ms: numberSchema,
  audio_end_ms: numberSchema,
  session: sessionSchema.optional(),
  item: itemSchema.optional(),
  response: createObjectSchema({ status: textSchema, output: createListSchema(itemSchema) }).optional(),
});

/** Timestamps that a logger may have added. The API's events have none. */
const timestampsSchema = createObjectSchema({
  t_ms: numberSchema,
  received_at: timestampSchema,
  timestamp: timestampSchema,
  ts: timestampSchema,
  time: timestampSchema,
});

export type RealtimeEvent = z.infer<typeof eventSchema> & {
  type: string;
  /** From the start of the recording. */
  t_ms?: number;
  /** Epoch milliseconds. */
  received?: number;
};

/** Returns the Realtime event that `record` is, or that it holds under `event`, `data` or `message`. */
export function findRealtimeEvent(record: unknown): Record<string, unknown> | undefined {
  if (!isRecord(record)) return undefined;
  return [record, record.event, record.data, record.message]
    .filter(isRecord)
    .find(
      ({ type }) =>
        typeof type === "string" && /^(session|conversation|response|(in|out)put_audio_buffer)\./.test(type),
    );
}

export function readRealtimeEvents(records: unknown[]): RealtimeEvent[] {
  checkCount(records.length, "entries in one list");
  return records.flatMap((record, index) => {
    const raw = findRealtimeEvent(record);
    if (!raw) return [];
    const { type = "", ...rest } = parsePayload(eventSchema, raw, [index]);
    const { t_ms, received_at, timestamp, ts, time } = parsePayload(timestampsSchema, record, [index]);
    // The beta's "response.audio.delta" is now "response.output_audio.delta".
    const normalizedType = type.replace(/^response\.(audio|text)/, "response.output_$1");
    return [{ ...rest, type: normalizedType, t_ms, received: received_at ?? timestamp ?? ts ?? time }];
  });
}

export type RealtimeEncoding = "pcm" | "mu-law" | "a-law";

export const BYTES_PER_MS: Record<RealtimeEncoding, number> = { pcm: 48, "mu-law": 8, "a-law": 8 };

function parseEncoding(format: unknown): RealtimeEncoding {
  const name = JSON.stringify(format ?? "");
  return /pcmu|ulaw/.test(name) ? "mu-law" : /pcma|alaw/.test(name) ? "a-law" : "pcm";
}

/** The settings that the server last confirmed, or else those that the client last asked for. */
export function getRealtimeSettings(events: RealtimeEvent[]) {
  const sessions = events.flatMap((entry) => entry.session ?? []);
  const last = sessions.findLast(({ id }) => id) ?? sessions.at(-1);
  const { input, output } = last?.audio ?? {};
  const detection = input?.turn_detection ?? last?.turn_detection;
  return {
    id: last?.id,
    model: last?.model,
    prompt: last?.prompt,
    transcription: input?.transcription ?? last?.input_audio_transcription,
    input: parseEncoding(input?.format ?? last?.input_audio_format),
    output: parseEncoding(output?.format ?? last?.output_audio_format),
    paddingMs: detection?.prefix_padding_ms ?? 300,
    silenceMs: detection?.silence_duration_ms ?? 500,
  };
}

export type RealtimeSettings = ReturnType<typeof getRealtimeSettings>;
