import type { LogEvent } from "@/lib/eval/call-log";
import { createSpeechEvent, createTags, estimateSpeechDurationMs, ToolCallTracker } from "../../events";
import { isRecord } from "../../fields";
import { toUtc } from "../../times";
import type { Importer } from "../../types";
import { type ReplyAudio, rebuildRealtimeAudio } from "./audio";
import { buildRealtimeClock, type RealtimeClock } from "./clock";
import {
  BYTES_PER_MS,
  findRealtimeEvent,
  getRealtimeSettings,
  type RealtimeEvent,
  type RealtimeSettings,
  readRealtimeEvents,
} from "./records";

const TIMING_CAVEAT =
  "The audio was rebuilt from the Realtime events, so its timing is an estimate and not what the caller heard.";

interface ConversationItem extends ReplyAudio {
  ch?: "caller" | "agent";
  tool?: LogEvent;
  text?: string;
  end_ms?: number;
  cancelled?: boolean;
}

function getRecords(content: unknown): unknown[] {
  const records = isRecord(content) ? content.events : content;
  return Array.isArray(records) ? records : [];
}

export const openAiRealtimeImporter: Importer<unknown> = {
  format: "OpenAI Realtime",

  recognizes: (content) => getRecords(content).some(findRealtimeEvent),

  read(content) {
    const events = readRealtimeEvents(getRecords(content));
    const settings = getRealtimeSettings(events);
    const clock = buildRealtimeClock(events, settings);
    const items = collectItems(events, clock, settings);
    const replies = items.filter(({ audio }) => audio.length > 0);
    const canRebuildAudio =
      clock.exact && clock.hasCompleteAudio && replies.length > 0 && settings.input === settings.output;
    const concatCallerAudio = () =>
      Buffer.concat(events.flatMap(({ audio }) => (audio ? [Buffer.from(audio, "base64")] : [])));
    const callerItems = items.filter(({ ch }) => ch === "caller");
    const isUntranscribed = callerItems.length > 0 && callerItems.every(({ text }) => text === undefined);

    return {
      audio: canRebuildAudio ? rebuildRealtimeAudio(concatCallerAudio(), replies, settings.input) : undefined,
      audioCaveat: TIMING_CAVEAT,
      log: {
        source: "openai-realtime",
        call_id: settings.id,
        t0_utc: toUtc(clock.start),
        language: settings.transcription?.language,
        live_recogniser: settings.transcription?.model,
        caveats: [
          !clock.exact && "The events have no receive times, so replies and tool calls are placed by their order.",
          isUntranscribed && "Input transcription was off, so the log has no text for the caller.",
        ].filter((caveat) => typeof caveat === "string"),
        tags: createTags({ agent: settings.prompt?.id, release: settings.prompt?.version, model: settings.model }),
        events: items.flatMap((item) => toEvent(item, settings)),
      },
    };
  },
};

/** The conversation's items in order. Their parts arrive out of order and are joined by id. */
function collectItems(events: RealtimeEvent[], clock: RealtimeClock, settings: RealtimeSettings): ConversationItem[] {
  const items = new Map<string | undefined, ConversationItem>();
  const ensureItem = (id: string | undefined) => {
    const item = items.get(id) ?? { audio: [] };
    items.set(id, item);
    return item;
  };
  const tools = new ToolCallTracker();

  events.forEach((event, index) => {
    const { type, item_id: id, item: eventItem, audio_start_ms: start, audio_end_ms: end } = event;
    const eventMs = clock.times[index];
    const addToolCall = ({ call_id, name, arguments: args }: Pick<RealtimeEvent, "call_id" | "name" | "arguments">) => {
      ensureItem(call_id).tool ??= tools.addCall(call_id, { t_ms: eventMs, name, args });
    };
    const updateSpeechItem = (itemId: string | undefined, ch: ConversationItem["ch"], text: string | undefined) => {
      const item = ensureItem(itemId);
      item.ch = ch;
      item.text = text || item.text;
      item.t_ms ??= eventMs;
    };

    if (type === "input_audio_buffer.speech_started" && start !== undefined) {
      Object.assign(ensureItem(id), { ch: "caller", t_ms: start + settings.paddingMs });
    } else if (type === "input_audio_buffer.speech_stopped" && end !== undefined) {
      ensureItem(id).end_ms = end - settings.silenceMs;
    } else if (type === "input_audio_buffer.committed") updateSpeechItem(id, "caller", undefined);
    else if (type === "conversation.item.input_audio_transcription.completed")
      updateSpeechItem(id, "caller", event.transcript);
    else if (type === "response.output_audio.delta") {
      updateSpeechItem(id, "agent", undefined);
      ensureItem(id).audio.push(Buffer.from(event.delta ?? "", "base64"));
    } else if (/^response\.output_(audio_transcript|text)\./.test(type))
      updateSpeechItem(id, "agent", event.transcript ?? event.text);
    else if (type === "response.function_call_arguments.done") addToolCall(event);
    // Here audio_end_ms is a position inside the one reply, not on the input's clock.
    else if (/^conversation\.item\.truncated?$/.test(type)) ensureItem(id).playedMs = end;
    else if (eventItem?.type === "function_call_output") {
      tools.addResult(eventItem.call_id, { t_ms: clock.exact ? eventMs : undefined, result: eventItem.output });
    }

    for (const output of type === "response.done" ? (event.response?.output ?? []) : []) {
      if (output.type === "function_call") addToolCall(output);
      if (output.role !== "assistant") continue;
      updateSpeechItem(output.id, "agent", output.content.map((part) => part.transcript ?? part.text ?? "").join(" "));
      ensureItem(output.id).cancelled = event.response?.status === "cancelled";
    }
  });
  return [...items.values()];
}

function toEvent(
  { tool, ch, text, t_ms, end_ms, audio, playedMs, cancelled }: ConversationItem,
  settings: RealtimeSettings,
): LogEvent[] {
  if (tool) return [tool];
  if (!ch || !text) return [];
  if (ch === "caller" || playedMs === undefined) return [createSpeechEvent({ ch, text, t_ms, end_ms }, cancelled)];

  // A truncation event has no text, so the played fraction of the text is estimated from that of the audio.
  const loggedMs = audio.reduce((sum, chunk) => sum + chunk.length, 0) / BYTES_PER_MS[settings.output];
  const durationMs =
    loggedMs >= playedMs && loggedMs > estimateSpeechDurationMs(text) / 4 ? loggedMs : estimateSpeechDurationMs(text);
  const played = text.slice(0, `${text} `.lastIndexOf(" ", Math.round((text.length * playedMs) / durationMs)) + 1);
  return [{ t_ms, src: "agent_text", ch, generated: text, played, interrupted: true }];
}
