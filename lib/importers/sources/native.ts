import { z } from "zod";
import { AGENT_TEXT_ORIGINS, jsonValueSchema, type LogEvent } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { createTags } from "../events";
import {
  booleanSchema,
  createListSchema,
  createObjectSchema,
  hasKeys,
  isRecord,
  keywordSchema,
  numberSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  toSnakeCase,
  unknownSchema,
} from "../fields";
import { checkCount } from "../limits";
import { getUnknownRoleCaveats, parseSpeakerRole, quoteNames } from "../speakers";
import { findText } from "../text-field";
import { EARLIEST_EPOCH_MS, toUtc } from "../times";
import { isInterimRecord } from "../transcript/turn-keys";
import type { Importer } from "../types";

const timeFields = { t_ms: numberSchema, end_ms: numberSchema };
const eventSourceSchema = createObjectSchema({ src: textSchema });
const speechEventSchema = createObjectSchema({ ...timeFields, ch: textSchema, text: textSchema });
const agentTextEventSchema = createObjectSchema({
  ...timeFields,
  generated: textSchema,
  text: textSchema,
  played: textSchema,
  interrupted: booleanSchema,
});
const toolEventSchema = createObjectSchema({
  ...timeFields,
  name: textSchema,
  args: jsonValueSchema,
  result: jsonValueSchema,
  error: jsonValueSchema,
  latency_ms: numberSchema,
});

/** The call-level fields that the native and Pipecat formats share. */
export const headerFields = {
  call_id: textSchema,
  language: textSchema,
  caller_channel: numberSchema.pipe(z.int().min(0).optional()),
  live_recogniser: textSchema,
  agent_text_origin: keywordSchema.pipe(z.enum(AGENT_TEXT_ORIGINS).optional()),
  tags: z
    .preprocess(
      (tags) => (Array.isArray(tags) ? Object.fromEntries(tags.map((name) => [name, true])) : tags),
      z.record(z.string(), z.unknown()).default({}),
    )
    .transform((tags) =>
      createTags(Object.fromEntries(Object.entries(tags).map(([name, tag]) => [name, formatTagValue(tag)]))),
    ),
};

const nativeLogSchema = createObjectSchema({
  ...headerFields,
  source: textSchema,
  t0_utc: timestampSchema,
  timing_caveat: textSchema,
  speech_only: booleanSchema,
  caveats: z.array(z.string()).optional(),
  events: createListSchema(z.unknown()),
});

const KNOWN_SOURCES = /^(stt_live|agent_text|reference|tool|vad|stt_indep|flag)$/;

const isEvent = (value: unknown) => hasKeys(value, "src") && !parseSpeakerRole(String(value.src));

export const nativeImporter: Importer<unknown> = {
  format: "Hearsay call log",

  recognizes(content) {
    const events = hasKeys(content, "events")
      ? parsePayload(createObjectSchema({ events: unknownSchema }), content).events
      : content;
    if (Array.isArray(events) && events.length > 0) return events.some(isEvent);
    return events !== content || isEvent(content);
  },

  read(content) {
    const payload = hasKeys(content, "events") ? content : { events: [content].flat() };
    const { t0_utc, events: raw, ...header } = parsePayload(nativeLogSchema, payload);
    checkCount(raw.length, "events");
    const events = raw.flatMap(readEvent);
    const sourcesWithText = raw.flatMap((event) => (isRecord(event) && findText(event) ? [readSource(event)] : []));
    const caveats = [...(header.caveats ?? []), ...getUnknownRoleCaveats(sourcesWithText, KNOWN_SOURCES)];
    const log = {
      ...header,
      caveats,
      t0_utc: toUtc(t0_utc),
      events: events.map((event) => convertEpochTimes(event, t0_utc)),
    };
    return { log };
  },
};

/** Other kinds, such as the `vad` and `flag` events of a report's own timeline, are dropped. */
function readEvent(raw: unknown, index: number): LogEvent[] {
  const basePath = ["events", index];
  const src = readSource(raw, basePath);
  if (src !== "tool" && isInterimRecord(raw)) return [];
  if (src === "stt_live" || src === "reference") {
    const {
      ch = "caller",
      text = readOtherTextField(raw, index, "text"),
      ...times
    } = parsePayload(speechEventSchema, raw, basePath);
    const speaker = parseSpeakerRole(ch) ?? (["caller", "agent"] as const)[Number(ch)];
    if (!speaker) throw new InputError(`events[${index}].ch: expected "caller" or "agent", not "${ch}".`);
    return [{ ...times, src, ch: speaker, text }];
  }
  if (src === "agent_text") {
    const { generated, text, ...rest } = parsePayload(agentTextEventSchema, raw, basePath);
    return [
      {
        ...rest,
        src,
        ch: "agent",
        generated: generated ?? text ?? rest.played ?? readOtherTextField(raw, index, "generated"),
      },
    ];
  }
  if (src === "tool") {
    const { name = "tool", error, ...rest } = parsePayload(toolEventSchema, raw, basePath);
    return [
      { ...rest, src, name, error: error === true ? "The tool failed." : error ? formatTagValue(error) : undefined },
    ];
  }
  return [];
}

function readSource(raw: unknown, basePath: PropertyKey[] = []): string {
  return toSnakeCase(parsePayload(eventSourceSchema, raw, basePath).src ?? "");
}

/** Reads a speech event whose `textKey` is null or has another usual name. Throws if it has no such field. */
function readOtherTextField(raw: unknown, index: number, textKey: string): string {
  const event = isRecord(raw) ? raw : {};
  const keys = Object.keys(event);
  const text = findText(event) ?? (hasKeys(raw, textKey) || hasKeys(raw, "text") ? "" : undefined);
  if (text === undefined)
    throw new InputError(`events[${index}] has no "${textKey}" field. Its fields are ${quoteNames(keys)}.`);
  return text;
}

/** Converts any epoch timestamp in `event` to an offset from `start`. */
function convertEpochTimes(event: LogEvent, start: number | undefined): LogEvent {
  const toOffsetMs = (ms?: number) =>
    start !== undefined && ms !== undefined && ms > EARLIEST_EPOCH_MS ? ms - start : ms;
  return { ...event, t_ms: toOffsetMs(event.t_ms), end_ms: toOffsetMs(event.end_ms) };
}

function formatTagValue(value: unknown): string | undefined {
  if (value === null) return undefined;
  return isRecord(value) ? JSON.stringify(value) : String(value);
}
