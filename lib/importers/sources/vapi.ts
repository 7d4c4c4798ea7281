import type { LogEvent } from "@/lib/eval/call-log";
import { InputError } from "@/lib/shared/errors";
import { createSpeechEvent, createTags, ToolCallTracker } from "../events";
import {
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
import { convertSecondsToMs, getElapsedMs, toUtc } from "../times";
import type { Importer } from "../types";

const messageSchema = requireTextField(
  "message",
  createObjectSchema({
    role: keywordSchema,
    message: displayTextSchema,
    time: timestampSchema,
    end_time: timestampSchema,
    seconds_from_start: numberSchema,
    tool_calls: createListSchema(
      createObjectSchema({
        id: textSchema,
        function: createObjectSchema({ name: textSchema, arguments: unknownSchema }).optional(),
      }),
    ),
    tool_call_id: textSchema,
    result: unknownSchema,
    error: unknownSchema,
  }),
);

const identityFields = {
  id: textSchema,
  assistant_id: displayTextSchema,
  squad_id: displayTextSchema,
  workflow_id: displayTextSchema,
  assistant_version: displayTextSchema,
};
const transcriberSchema = createObjectSchema({
  provider: displayTextSchema,
  model: displayTextSchema,
  language: displayTextSchema,
});

const reportSchema = createObjectSchema({
  ...identityFields,
  type: textSchema,
  call: createObjectSchema(identityFields).optional(),
  assistant: createObjectSchema({ name: displayTextSchema, transcriber: transcriberSchema.optional() }).optional(),
  started_at: timestampSchema,
  ended_reason: displayTextSchema,
  messages: createListSchema(messageSchema),
  artifact: createObjectSchema({
    messages: createListSchema(messageSchema),
    recording: unknownSchema,
    stereo_recording_url: unknownSchema,
  }).optional(),
});

export const vapiImporter: Importer<unknown> = {
  format: "Vapi",

  recognizes(content) {
    const body = unwrapPayload(content, "message");
    // A server message is wrapped, or has a type such as "end-of-call-report".
    if (hasKeys(body, "type", "call") && (body !== content || /-(report|update|request)$/.test(String(body.type))))
      return true;
    return hasKeys(body, "id") && ["artifact", "ended_reason", "assistant_id"].some((key) => hasKeys(body, key));
  },

  read(content) {
    const body = parsePayload(reportSchema, unwrapPayload(content, "message"));
    if (body.call && body.type !== "end-of-call-report") {
      throw new InputError(`This is Vapi's ${body.type} message. The call is in its end-of-call-report.`);
    }
    const call = body.call ?? body;
    const messages = body.artifact?.messages.length ? body.artifact.messages : body.messages;
    const firstSpeech = messages.find(({ role }) => parseSpeakerRole(role));
    // `time` is preferred throughout, since `secondsFromStart` can disagree with it on tool calls.
    const start =
      body.started_at ?? getElapsedMs(convertSecondsToMs(firstSpeech?.seconds_from_start), firstSpeech?.time);

    const tools = new ToolCallTracker();
    const events = messages.flatMap((entry): LogEvent[] => {
      const t_ms = getElapsedMs(start, entry.time) ?? convertSecondsToMs(entry.seconds_from_start);
      const ch = parseSpeakerRole(entry.role);
      if (ch)
        return [
          createSpeechEvent({ ch, text: entry.message ?? "", t_ms, end_ms: getElapsedMs(start, entry.end_time) }),
        ];
      if (entry.role === "tool_call_result") {
        tools.addResult(entry.tool_call_id, {
          t_ms,
          result: entry.error ?? entry.result,
          failed: Boolean(entry.error),
        });
      }
      return entry.tool_calls.map(({ id, function: tool }) =>
        tools.addCall(id, { t_ms, name: tool?.name, args: tool?.arguments }),
      );
    });

    const { provider, model, language } = body.assistant?.transcriber ?? {};
    const recording = body.artifact?.recording ?? body.artifact?.stereo_recording_url;
    const isConnected = firstSpeech !== undefined || (recording !== undefined && body.started_at !== undefined);
    return {
      skipped: isConnected ? undefined : `The call never connected (${body.ended_reason ?? "no reason given"}).`,
      log: {
        source: "vapi",
        call_id: call.id,
        t0_utc: toUtc(start),
        language: language === "multi" ? undefined : language,
        caller_channel: 0,
        live_recogniser: model ?? provider,
        caveats: getUnknownRoleCaveats(messages.map(({ role }) => role)),
        tags: createTags({
          agent: body.assistant?.name ?? call.assistant_id ?? call.squad_id ?? call.workflow_id,
          release: body.assistant_version ?? call.assistant_version,
          ended: body.ended_reason,
        }),
        events,
      },
    };
  },
};
