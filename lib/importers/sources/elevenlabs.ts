import type { z } from "zod";
import type { LogEvent } from "@/lib/eval/call-log";
import { createSpeechEvent, createTags, moveCallerTimestampsToEnd, ToolCallTracker } from "../events";
import {
  booleanSchema,
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  hasKeys,
  keywordSchema,
  numberSchema,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
  unwrapPayload,
} from "../fields";
import { getUnknownRoleCaveats, parseSpeakerRole } from "../speakers";
import { requireTextField } from "../text-field";
import { convertSecondsToMs, toUtc } from "../times";
import type { Importer } from "../types";

const turnSchema = requireTextField(
  "message",
  createObjectSchema({
    role: keywordSchema,
    message: textSchema,
    original_message: textSchema,
    interrupted: booleanSchema,
    source_medium: displayTextSchema,
    time_in_call_secs: numberSchema,
    tool_calls: createListSchema(
      createObjectSchema({ request_id: textSchema, tool_name: textSchema, params_as_json: unknownSchema }),
    ),
    tool_results: createListSchema(
      createObjectSchema({
        request_id: textSchema,
        result_value: unknownSchema,
        is_error: booleanSchema,
        tool_latency_secs: numberSchema,
      }),
    ),
  }),
);

const conversationSchema = createObjectSchema({
  conversation_id: textSchema,
  agent_id: displayTextSchema,
  agent_name: displayTextSchema,
  version_id: displayTextSchema,
  status: displayTextSchema,
  failure_reason: displayTextSchema,
  full_audio: textSchema,
  transcript: createListSchema(turnSchema),
  metadata: createObjectSchema({
    start_time_unix_secs: timestampSchema,
    termination_reason: displayTextSchema,
    main_language: displayTextSchema,
    text_only: booleanSchema,
  }).optional(),
});

export const elevenLabsImporter: Importer<unknown> = {
  format: "ElevenLabs",

  recognizes(content) {
    const body = unwrapPayload(content, "data");
    // A team's own log may have the same ids, with its transcript as text or its turns by `speaker`.
    const [firstTurn] = hasKeys(body, "transcript") ? [body.transcript].flat() : [];
    if (typeof firstTurn === "string" || hasKeys(firstTurn, "speaker")) return false;
    return hasKeys(body, "conversation_id", "agent_id") || hasKeys(body, "conversation_id", "full_audio");
  },

  read(content) {
    const body = parsePayload(conversationSchema, unwrapPayload(content, "data"));
    const tools = new ToolCallTracker();
    return {
      skipped: getSkipReason(body, parsePayload(createObjectSchema({ type: displayTextSchema }), content).type),
      audio: body.full_audio ? Buffer.from(body.full_audio, "base64") : undefined,
      log: {
        source: "elevenlabs",
        call_id: body.conversation_id,
        t0_utc: toUtc(body.metadata?.start_time_unix_secs),
        language: body.metadata?.main_language,
        caveats: getUnknownRoleCaveats(body.transcript.map(({ role }) => role)),
        tags: createTags({ agent: body.agent_name ?? body.agent_id, release: body.version_id }),
        events: moveCallerTimestampsToEnd(body.transcript.flatMap((entry) => readTurn(entry, tools))),
      },
    };
  },
};

function getSkipReason(body: z.infer<typeof conversationSchema>, webhookType: string | undefined): string | undefined {
  if (body.metadata?.text_only) return "The conversation was typed, not spoken.";
  if (webhookType !== "call_initiation_failure" && (body.status !== "failed" || body.transcript.length > 0)) return;
  return `The call never connected (${body.failure_reason || body.metadata?.termination_reason || "no reason given"}).`;
}

function readTurn(entry: z.infer<typeof turnSchema>, tools: ToolCallTracker): LogEvent[] {
  const { message = "", original_message: generated, interrupted } = entry;
  const t_ms = convertSecondsToMs(entry.time_in_call_secs);
  const toolEvents = entry.tool_calls.map((call) =>
    tools.addCall(call.request_id, { t_ms, name: call.tool_name, args: call.params_as_json }),
  );
  for (const { request_id, result_value: result, is_error: failed, tool_latency_secs } of entry.tool_results) {
    tools.addResult(request_id, { result, failed, latency_ms: convertSecondsToMs(tool_latency_secs) });
  }

  const ch = parseSpeakerRole(entry.role);
  // "..." stands for a caller who said nothing.
  if (!ch || !/[\p{L}\d]/u.test(message + (generated ?? ""))) return toolEvents;
  if (ch === "caller" && entry.source_medium === "text") return toolEvents;
  if (ch === "caller" || !interrupted || !generated)
    return [createSpeechEvent({ ch, text: message, t_ms }, interrupted), ...toolEvents];
  return [
    { t_ms, src: "agent_text", ch, generated, played: trimToWholeWords(message, generated), interrupted },
    ...toolEvents,
  ];
}

/** Removes the trailing "..." from `message`, and its last word if the interruption truncated it. */
function trimToWholeWords(message: string, generated: string): string {
  const played = message.replace(/(\.{3}|…)$/, "");
  const isMidWord = generated.startsWith(played) && /[\p{L}\d]/u.test(generated[played.length] ?? "");
  return isMidWord ? played.slice(0, played.lastIndexOf(" ") + 1) : played;
}
