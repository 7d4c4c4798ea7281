import type { z } from "zod";
import type { LogEvent, LogEventOf } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { createSpeechEvent, createTags, ToolCallTracker } from "../events";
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

const OTHER_ROLES = /^(tool_call_\w+|transfer_target|node_transition|dtmf|sms|injected)$/;

const entrySchema = requireTextField(
  "content",
  createObjectSchema({
    role: keywordSchema,
    content: unknownSchema,
    words: createListSchema(createObjectSchema({ start: numberSchema, end: numberSchema })),
    metadata: createObjectSchema({ response_id: displayTextSchema }).optional(),
    tool_call_id: textSchema,
    name: textSchema,
    arguments: unknownSchema,
    successful: booleanSchema,
    time_sec: numberSchema,
  }),
);

const callSchema = createObjectSchema({
  call_id: textSchema,
  agent_id: displayTextSchema,
  agent_name: displayTextSchema,
  agent_version: displayTextSchema,
  call_status: textSchema,
  start_timestamp: timestampSchema,
  disconnection_reason: displayTextSchema,
  recording_url: displayTextSchema,
  recording_multi_channel_url: displayTextSchema,
  transcript_with_tool_calls: createListSchema(entrySchema),
  scrubbed_transcript_with_tool_calls: createListSchema(entrySchema),
  transcript_object: createListSchema(entrySchema),
});

export const retellImporter: Importer<unknown> = {
  format: "Retell",

  recognizes(content) {
    const body = unwrapPayload(content, "call");
    const identifyingKeys = ["call_status", "transcript_object", "transcript_with_tool_calls"];
    return hasKeys(body, "call_id") && identifyingKeys.some((key) => hasKeys(body, key));
  },

  read(content) {
    const body = parsePayload(callSchema, unwrapPayload(content, "call"));
    if (body.call_status === "ongoing") {
      throw new InputError(`Retell call ${body.call_id} has call_status "ongoing". Save it again after it ends.`);
    }
    const transcripts = [
      body.transcript_with_tool_calls,
      body.transcript_object,
      body.scrubbed_transcript_with_tool_calls,
    ];
    const entries = transcripts.find((transcript) => transcript.length > 0) ?? [];
    const isConnected = entries.length > 0 || Boolean(body.recording_multi_channel_url ?? body.recording_url);
    const cause = body.disconnection_reason ?? body.call_status ?? "no reason given";
    const skipReason =
      body.call_status === "ended" ? "Retell kept no recording or transcript" : "The call never connected";
    return {
      skipped: isConnected ? undefined : `${skipReason} (${cause}).`,
      // Retell does not state its channel order, so `caller_channel` is detected from the audio.
      log: {
        source: "retell",
        call_id: body.call_id,
        t0_utc: toUtc(body.start_timestamp),
        caveats: getUnknownRoleCaveats(
          entries.map(({ role }) => role),
          OTHER_ROLES,
        ),
        tags: createTags({
          agent: body.agent_name ?? body.agent_id,
          release: body.agent_version,
          ended: body.disconnection_reason,
        }),
        events: readEntries(entries),
      },
    };
  },
};

function readEntries(entries: z.infer<typeof entrySchema>[]): LogEvent[] {
  const tools = new ToolCallTracker();
  const events: LogEvent[] = [];
  let reply: { id?: string; event: LogEventOf<"agent_text"> } | undefined;
  for (const { role, content, words, metadata, tool_call_id: id, time_sec, ...tool } of entries) {
    const ch = role === "transfer_target" ? "agent" : parseSpeakerRole(role);
    if (role === "tool_call_invocation") {
      events.push(tools.addCall(id, { t_ms: convertSecondsToMs(time_sec), name: tool.name, args: tool.arguments }));
    } else if (role === "tool_call_result") {
      tools.addResult(id, { t_ms: convertSecondsToMs(time_sec), result: content, failed: tool.successful === false });
    } else if (ch && typeof content === "string") {
      const t_ms = convertSecondsToMs(words.find(({ start }) => start !== undefined)?.start);
      const end_ms = convertSecondsToMs(words.findLast(({ end }) => end !== undefined)?.end);
      // A tool call splits one sentence of the agent's into several entries.
      if (ch === "agent" && reply?.id !== undefined && reply.id === metadata?.response_id) {
        reply.event.generated += ` ${content}`;
        reply.event.end_ms = end_ms ?? reply.event.end_ms;
        continue;
      }
      const event = createSpeechEvent({ ch, text: content, t_ms, end_ms });
      reply = event.src === "agent_text" ? { id: metadata?.response_id, event } : undefined;
      events.push(event);
    }
  }
  return events;
}
