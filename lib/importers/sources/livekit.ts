import type { z } from "zod";
import type { LogEvent } from "@/lib/eval/call-log";
import { createLogWithOffsets, createPlayedSpeechEvent, createTags, ToolCallTracker } from "../events";
import {
  booleanSchema,
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  hasKeys,
  keywordSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
} from "../fields";
import { getUnknownRoleCaveats, parseSpeakerRole } from "../speakers";
import { requireTextField } from "../text-field";
import type { Importer } from "../types";

const OTHER_KINDS = /^(system|developer|function_call(_output)?|agent_handoff|agent_config_update)$/;

// `timestampSchema` infers the unit of each value, as the JS report mixes seconds with milliseconds.
const itemSchema = requireTextField(
  "content",
  createObjectSchema({
    type: keywordSchema,
    role: textSchema,
    content: unknownSchema,
    interrupted: booleanSchema,
    created_at: timestampSchema,
    metrics: createObjectSchema({
      started_speaking_at: timestampSchema,
      stopped_speaking_at: timestampSchema,
    }).optional(),
    call_id: textSchema,
    name: textSchema,
    arguments: unknownSchema,
    args: unknownSchema,
    output: unknownSchema,
    is_error: booleanSchema,
    new_agent_id: displayTextSchema,
  }),
);

const reportSchema = createObjectSchema({
  job_id: textSchema,
  room_id: textSchema,
  agent_name: displayTextSchema,
  tags: createListSchema(displayTextSchema).catch([]),
  audio_recording_started_at: timestampSchema,
  chat_history: createObjectSchema({ items: createListSchema(itemSchema) }).optional(),
  items: createListSchema(itemSchema),
});

export const liveKitImporter: Importer<unknown> = {
  format: "LiveKit Agents",

  recognizes: (content) =>
    (hasKeys(content, "chat_history") && !Array.isArray(content.chat_history ?? content.chatHistory)) ||
    (hasKeys(content, "items") && Array.isArray(content.items) && hasKeys(content.items[0], "type", "id")),

  read(content) {
    const body = parsePayload(reportSchema, content);
    const items = body.chat_history?.items ?? body.items;
    const tools = new ToolCallTracker();
    const events = items.flatMap((entry) => readItem(entry, tools));
    const log = createLogWithOffsets(events, body.audio_recording_started_at);
    const kinds = items.map(({ type, role }) => (type === "message" ? role : type));
    return {
      log: {
        ...log,
        caveats: [...(log.caveats ?? []), ...getUnknownRoleCaveats(kinds, OTHER_KINDS)],
        source: "livekit",
        call_id: body.job_id ?? body.room_id,
        // The session recorder puts the caller first. Egress puts the agent first, which is detected from the audio.
        caller_channel: body.audio_recording_started_at === undefined ? undefined : 0,
        tags: createTags({
          agent: body.agent_name || items.find(({ new_agent_id }) => new_agent_id)?.new_agent_id,
          ...Object.fromEntries(body.tags.flatMap(parseApplicationTag)),
        }),
      },
    };
  },
};

/** Parses an application's "key:value" tag. Skips LiveKit's own, which begin with "lk.". */
function parseApplicationTag(tag = ""): [string, string][] {
  const [, key, value] = /^(?!lk\.)([^:]+):(.+)$/.exec(tag) ?? [];
  return key && value ? [[key, value]] : [];
}

function readItem(entry: z.infer<typeof itemSchema>, tools: ToolCallTracker): LogEvent[] {
  const { type, call_id, created_at: t_ms, metrics, interrupted } = entry;
  if (type === "function_call") {
    return [tools.addCall(call_id, { t_ms, name: entry.name, args: entry.arguments ?? entry.args })];
  }
  if (type === "function_call_output") tools.addResult(call_id, { t_ms, result: entry.output, failed: entry.is_error });
  const ch = parseSpeakerRole(entry.role);
  if (type !== "message" || !ch) return [];

  const parts = [entry.content].flat().filter((part) => typeof part === "string");
  const words = parts.join(" ").replace(/<\/?expr\b[^<>]*>/g, "");
  const { started_speaking_at: start, stopped_speaking_at: end_ms } = metrics ?? {};
  const times = start !== undefined && (ch === "agent" || end_ms !== undefined) ? { t_ms: start, end_ms } : { t_ms };
  return [createPlayedSpeechEvent({ ch, text: words, ...times }, interrupted)];
}
