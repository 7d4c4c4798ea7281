import type { z } from "zod";
import type { LogEvent, LogEventOf } from "@/lib/eval/call-log";
import { SPEAKERS, type Speaker } from "@/lib/eval/span";
import { createSpeechEvent, createTags, type SpokenTurn, shiftEvents, ToolCallTracker } from "../events";
import {
  booleanSchema,
  createListSchema,
  createObjectSchema,
  displayTextSchema,
  hasKeys,
  isRecord,
  parsePayload,
  textSchema,
  timestampSchema,
  unknownSchema,
} from "../fields";
import { findText } from "../text-field";
import { toUtc } from "../times";
import type { Importer } from "../types";

const transcriptionSchema = createObjectSchema({ text: textSchema, finished: booleanSchema }).optional();

const partSchema = createObjectSchema({
  text: textSchema,
  thought: booleanSchema,
  file_data: createObjectSchema({ file_uri: textSchema }).optional(),
  function_call: createObjectSchema({ id: textSchema, name: textSchema, args: unknownSchema }).optional(),
  function_response: createObjectSchema({ id: textSchema, name: textSchema, response: unknownSchema }).optional(),
});

const eventSchema = createObjectSchema({
  author: textSchema,
  timestamp: timestampSchema,
  partial: booleanSchema,
  interrupted: booleanSchema,
  turn_complete: booleanSchema,
  input_transcription: transcriptionSchema,
  output_transcription: transcriptionSchema,
  content: createObjectSchema({ parts: createListSchema(partSchema) }).optional(),
});

const sessionSchema = createObjectSchema({
  id: textSchema,
  app_name: displayTextSchema,
  events: createListSchema(eventSchema),
});

type AdkEvent = z.infer<typeof eventSchema>;

/** A turn's text with when it arrived, which can be long after it was spoken. */
interface ReceivedTurn extends SpokenTurn {
  arrivalMs: number;
}

interface ReceivedEvent {
  arrivalMs: number;
  event: LogEvent;
}

export const adkImporter: Importer<unknown> = {
  format: "Google ADK session",

  recognizes(content) {
    const events = isRecord(content) ? content.events : content;
    if (hasKeys(content, "app_name", "events")) return true;
    // ADK keeps text in `content.parts`, never in a field of the event itself.
    return (
      Array.isArray(events) &&
      events.some((entry) => hasKeys(entry, "author", "timestamp")) &&
      !events.some((entry) => isRecord(entry) && findText(entry))
    );
  },

  read(content) {
    const body = parsePayload(sessionSchema, Array.isArray(content) ? { events: content } : content);
    const events = body.events.toSorted((a, b) => getTimestampMs(a) - getTimestampMs(b));
    const start = getAudioTimestamps(events, "put_audio_")[0] ?? events[0]?.timestamp;
    const interruptions = events.filter(({ interrupted }) => interrupted).map(getTimestampMs);
    const speech = assignSpeechTimes(collectTurns(events), getAudioTimestamps(events, "output_audio_"), interruptions);
    const sortedEntries = [...speech, ...readToolCalls(events)].sort((a, b) => a.arrivalMs - b.arrivalMs);
    return {
      interruptions_ms: interruptions.map((timestampMs) => timestampMs - (start ?? 0)),
      log: {
        source: "adk",
        call_id: body.id,
        t0_utc: toUtc(start),
        tags: createTags({ agent: body.app_name }),
        events: shiftEvents(
          sortedEntries.map((entry) => entry.event),
          start ?? 0,
        ),
      },
    };
  },
};

const getTimestampMs = ({ timestamp }: AdkEvent) => timestamp ?? 0;

function getAudioTimestamps(events: AdkEvent[], uriSubstring: string): number[] {
  return events
    .filter(({ content }) => content?.parts.some(({ file_data }) => file_data?.file_uri?.includes(uriSubstring)))
    .map(getTimestampMs);
}

function getTextFragment(entry: AdkEvent, ch: Speaker, hasTranscriptions: boolean) {
  if (hasTranscriptions) return ch === "caller" ? entry.input_transcription : entry.output_transcription;
  // Older releases stored the transcription as ordinary text.
  const texts =
    entry.content?.parts.flatMap((fragment) => (fragment.text && !fragment.thought ? [fragment.text] : [])) ?? [];
  const isSpeakerMatch = (entry.author === "user") === (ch === "caller");
  return isSpeakerMatch && texts.length > 0 ? { text: texts.join(" "), finished: undefined } : undefined;
}

/** Collects turns in order of arrival. A finished event repeats the whole text, so it replaces the partial ones. */
function collectTurns(events: AdkEvent[]): ReceivedTurn[] {
  const hasTranscriptions = events.some((entry) => entry.input_transcription ?? entry.output_transcription);
  const turns = SPEAKERS.flatMap((ch) => {
    const hasFinishedEvents = events.some((entry) => getTextFragment(entry, ch, hasTranscriptions)?.finished);
    const speakerTurns: ReceivedTurn[] = [];
    let openTurn: ReceivedTurn | undefined;
    for (const entry of events) {
      const fragment = getTextFragment(entry, ch, hasTranscriptions);
      const finished = fragment && (fragment.finished ?? !entry.partial);
      if (fragment) {
        const turn: ReceivedTurn = openTurn ?? {
          ch,
          text: "",
          arrivalMs: 0,
          t_ms: finished ? undefined : entry.timestamp,
        };
        if (!openTurn) speakerTurns.push(turn);
        turn.text = finished ? fragment.text || turn.text : turn.text + (fragment.text ?? "");
        turn.arrivalMs = getTimestampMs(entry);
        openTurn = turn;
      }
      if (finished || (!hasFinishedEvents && (entry.turn_complete || entry.interrupted))) openTurn = undefined;
    }
    return speakerTurns;
  });
  return turns.sort((a, b) => a.arrivalMs - b.arrivalMs);
}

/** Sets each reply's `t_ms` to the start of its audio, and limits the preceding caller turn's `t_ms` to that. */
function assignSpeechTimes(turns: ReceivedTurn[], replyStarts: number[], interruptions: number[]): ReceivedEvent[] {
  let nextReplyIndex = 0;
  const timedTurns = turns.map((turn): ReceivedEvent => {
    if (turn.ch === "caller")
      return { arrivalMs: turn.arrivalMs, event: createSpeechEvent({ ...turn, t_ms: turn.arrivalMs }) };
    const audioStart =
      (replyStarts[nextReplyIndex] ?? Infinity) <= turn.arrivalMs ? replyStarts[nextReplyIndex] : undefined;
    while ((replyStarts[nextReplyIndex] ?? Infinity) <= turn.arrivalMs) nextReplyIndex++;
    return { arrivalMs: turn.arrivalMs, event: createSpeechEvent({ ...turn, t_ms: audioStart ?? turn.t_ms }) };
  });
  const replies = timedTurns.flatMap(({ event }) => (event.src === "agent_text" ? [event] : []));
  markInterrupted(replies, interruptions);

  timedTurns.forEach(({ event, arrivalMs }, index) => {
    const next = timedTurns[index + 1]?.event;
    if (event.src !== "stt_live" || next?.src !== "agent_text") return;
    const bargedIn = next.interrupted && timedTurns[index - 1]?.event.src !== "agent_text";
    if (!bargedIn) event.t_ms = Math.min(arrivalMs, next.t_ms ?? arrivalMs);
  });
  // Without audio references or partial text there are only arrival times, which are too late to use.
  const hasReplyTimes = replies.some(({ t_ms }) => t_ms !== undefined);
  return hasReplyTimes
    ? timedTurns
    : timedTurns.map((entry) => ({ ...entry, event: { ...entry.event, t_ms: undefined } }));
}

function markInterrupted(replies: LogEventOf<"agent_text">[], interruptions: number[]): void {
  let replyIndex = -1;
  for (const timestampMs of interruptions) {
    while ((replies[replyIndex + 1]?.t_ms ?? Infinity) <= timestampMs) replyIndex++;
    const reply = replies[replyIndex];
    if (reply) reply.interrupted = true;
  }
}

function readToolCalls(events: AdkEvent[]): ReceivedEvent[] {
  const tools = new ToolCallTracker();
  return events.flatMap((entry) =>
    (entry.content?.parts ?? []).flatMap(({ function_call: call, function_response: response }): ReceivedEvent[] => {
      const t_ms = entry.timestamp;
      if (response) {
        const error = isRecord(response.response) ? response.response.error : undefined;
        tools.addResult(response.id ?? response.name, {
          t_ms,
          result: error || response.response,
          failed: Boolean(error),
        });
      }
      if (!call) return [];
      return [
        {
          arrivalMs: getTimestampMs(entry),
          event: tools.addCall(call.id ?? call.name, { ...call, args: call.args, t_ms }),
        },
      ];
    }),
  );
}
