import type { z } from "zod";
import type { LogEvent } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { createLogWithOffsets, createPlayedSpeechEvent, moveCallerTimestampsToEnd, ToolCallTracker } from "../events";
import {
  booleanSchema,
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  hasKeys,
  isRecord,
  keywordSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
} from "../fields";
import { NON_SPEECH_LABEL, parseSpeakerRole } from "../speakers";
import { requireTextField } from "../text-field";
import type { Importer } from "../types";
import { headerFields } from "./native";

// Pipecat has no log file of its own. This is the shape that docs/sources.md has applications save.
const messageSchema = requireTextField(
  "content",
  createObjectSchema({
    role: keywordSchema,
    content: textSchema,
    timestamp: timestampSchema,
    interrupted: booleanSchema,
    is_final: booleanSchema,
    function_name: textSchema,
    tool_call_id: textSchema,
    arguments: unknownSchema,
    result: unknownSchema,
    error: displayTextSchema,
  }),
);

const sessionSchema = createObjectSchema({
  ...headerFields,
  recording_started_at: timestampSchema,
  messages: createListSchema(messageSchema),
});

export const pipecatImporter: Importer<unknown> = {
  format: "Pipecat",

  recognizes(content) {
    const messages = hasKeys(content, "messages") ? content.messages : content;
    if (!Array.isArray(messages)) return false;
    const roles = messages.filter(isRecord).map(({ role }) => String(role).trim());
    if (messages.length > 0 && !roles.some((role) => /^(user|assistant|tool_call)$/i.test(role))) return false;
    // Any chat history has `role` and `content`, so the format needs one of its own fields.
    if (["recording_started_at", "caller_channel", "live_recogniser"].some((key) => hasKeys(content, key))) return true;
    if (hasKeys(content, "tags") && isRecord(content.tags)) return true;
    return messages.some(
      (entry) => hasKeys(entry, "role", "function_name") || hasKeys(entry, "content", "timestamp", "interrupted"),
    );
  },

  read(content) {
    const payload = Array.isArray(content) ? { messages: content } : content;
    const { recording_started_at: start, messages, ...header } = parsePayload(sessionSchema, payload);
    const tools = new ToolCallTracker();
    // A turn is saved when it ends, but its `timestamp` is its start.
    const sortedMessages = messages.every(({ timestamp }) => timestamp)
      ? messages.toSorted((a, b) => (a.timestamp ?? 0) - (b.timestamp ?? 0))
      : messages;
    const events = moveCallerTimestampsToEnd(sortedMessages.flatMap((entry) => readMessage(entry, tools)));
    return { log: { ...createLogWithOffsets(events, start), source: "pipecat", caller_channel: 0, ...header } };
  },
};

function readMessage(entry: z.infer<typeof messageSchema>, tools: ToolCallTracker): LogEvent[] {
  const { role, timestamp: t_ms, tool_call_id: id, error } = entry;
  if (role === "tool_call") return [tools.addCall(id, { t_ms, name: entry.function_name, args: entry.arguments })];
  if (role === "tool_result") tools.addResult(id, { t_ms, result: error ?? entry.result, failed: Boolean(error) });
  const ch = parseSpeakerRole(role);
  if (!ch && !NON_SPEECH_LABEL.test(role ?? ""))
    throw new InputError(`A message's role is "${role}". Use user or assistant.`);
  return ch && entry.is_final !== false
    ? [createPlayedSpeechEvent({ ch, text: entry.content ?? "", t_ms }, entry.interrupted)]
    : [];
}
