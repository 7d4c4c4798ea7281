import type { CallLog } from "@/lib/eval/call-log";
import type { Speaker } from "@/lib/eval/span";
import { InputError } from "@/lib/shared/errors";
import { createSpeechEvent, type SpokenTurn } from "../events";
import { createListSchema, createObjectSchema, hasKeys, numberSchema, parsePayload, textSchema } from "../fields";
import { convertSecondsToMs } from "../times";
import type { Importer } from "../types";

const PAUSE_BETWEEN_TURNS_MS = 1000;

const SINGLE_SPEAKER_CAVEAT =
  "The Deepgram transcript does not tell the two speakers apart. Transcribe a two-channel recording with multichannel=true.";

const wordSchema = createObjectSchema({
  word: textSchema,
  punctuated_word: textSchema,
  start: numberSchema,
  end: numberSchema,
  speaker: numberSchema,
});
const responseSchema = createObjectSchema({
  results: createObjectSchema({
    channels: createListSchema(
      createObjectSchema({
        alternatives: createListSchema(createObjectSchema({ words: createListSchema(wordSchema) })),
      }),
    ),
  }),
});

export const deepgramImporter: Importer<unknown> = {
  format: "Deepgram transcript",
  speechOnly: true,
  recognizes: (content) => hasKeys(content, "results") && hasKeys(content.results, "channels"),
  read(content) {
    const transcript = readDeepgram(content, { callerChannel: 0, answeredBy: "agent" });
    if (transcript.caveats?.includes(SINGLE_SPEAKER_CAVEAT)) throw new InputError(SINGLE_SPEAKER_CAVEAT);
    return { log: { ...transcript, tags: {} } };
  },
};

/**
 * Deepgram only numbers speakers. Roles come from `callerChannel` or, for mono audio, the first speaker is
 * `answeredBy`.
 */
export function readDeepgram(
  content: unknown,
  { callerChannel, answeredBy }: { callerChannel: number; answeredBy: Speaker },
): Pick<CallLog, "events" | "caveats" | "agent_text_origin"> {
  const channels = parsePayload(responseSchema, content).results.channels.map(
    ({ alternatives }) => alternatives[0]?.words ?? [],
  );
  const isMono = channels.length === 1;
  const [firstWord] = channels[0] ?? [];
  if (isMono && new Set(channels[0]?.map(({ speaker }) => speaker)).size < 2)
    return { events: [], caveats: [SINGLE_SPEAKER_CAVEAT] };
  const otherSpeaker: Speaker = answeredBy === "agent" ? "caller" : "agent";

  const turns: SpokenTurn[] = [];
  channels.forEach((words, channel) => {
    let turn: SpokenTurn | undefined;
    for (const { word, punctuated_word: wordText = word ?? "", start, end, speaker } of words) {
      const channelSpeaker = channel === callerChannel ? "caller" : "agent";
      const ch = isMono ? (speaker === firstWord?.speaker ? answeredBy : otherSpeaker) : channelSpeaker;
      const t_ms = convertSecondsToMs(start);
      if (turn?.ch !== ch || (t_ms ?? 0) - (turn.end_ms ?? 0) > PAUSE_BETWEEN_TURNS_MS) {
        turn = { ch, text: "", t_ms };
        turns.push(turn);
      }
      turn.text += ` ${wordText}`;
      turn.end_ms = convertSecondsToMs(end);
    }
  });
  return {
    agent_text_origin: "transcribed",
    events: turns.map((turn) => createSpeechEvent(turn)),
    caveats: isMono
      ? [`The transcript only numbers its speakers. The first to speak was taken to be the ${answeredBy}.`]
      : [],
  };
}
