import { isDeepStrictEqual } from "node:util";
import { getSpeakerChannel } from "../audio/channels";
import type { LayerInput } from "../evaluate";
import { SPEAKERS, type Speaker, toSpan } from "../span";
import { getSpeechChannel } from "../timeline/lines";
import { getLanguageName } from "./language";
import type { Recognizer, SpeechTrack } from "./recognizer";
import { getTranscriptionSkipReason } from "./settings";
import type { Utterance, WordsMeasurements } from "./types";
import { fillUtterances } from "./utterances";

type TranscriptMeasurements = Pick<
  WordsMeasurements,
  "model" | "language" | "transcript" | "untranscribed" | "cost_usd"
>;

/** Transcribes the channels that the settings select, reusing a previous transcript that is still valid. */
export async function transcribeChannels(
  input: LayerInput,
  recognizer: Recognizer,
  tracks: Record<Speaker, SpeechTrack>,
  language: string,
  isNoisy: boolean,
): Promise<TranscriptMeasurements> {
  const { callId, measured, settings, previous } = input;
  const { signal } = measured;
  const { model } = recognizer;
  const result: TranscriptMeasurements = { model, language, transcript: {}, untranscribed: {}, cost_usd: 0 };
  const pendingChannels: Speaker[] = [];
  for (const ch of SPEAKERS.filter((speaker) => getSpeechChannel(speaker, signal) === speaker)) {
    const reason = recognizer.supportsLanguage(language)
      ? getTranscriptionSkipReason(ch, callId, isNoisy, settings.words)
      : `The call is in ${getLanguageName(language)}, which the recogniser (${model}) does not know.`;
    const previousTranscript =
      previous?.words?.model === model && previous.words.language === language
        ? findPreviousTranscript(input, ch, tracks[ch])
        : undefined;
    if (previousTranscript) result.transcript[ch] = previousTranscript;
    else if (reason) result.untranscribed[ch] = reason;
    else pendingChannels.push(ch);
  }
  // The cost of a reused transcript remains part of this call's cost.
  if (Object.keys(result.transcript).length > 0) result.cost_usd = previous?.words?.cost_usd ?? 0;
  if (pendingChannels.length === 0) return result;

  const keyTerms = settings.words.key_terms;
  const { words, cost_usd } = await recognizer.transcribe({
    tracks: pendingChannels.map((ch) => tracks[ch]),
    language,
    keyTerms,
  });
  pendingChannels.forEach((ch, index) => {
    result.transcript[ch] = fillUtterances(tracks[ch].utterances, words[index] ?? [], signal.speech[ch]);
  });
  return { ...result, cost_usd: result.cost_usd + cost_usd };
}

/** The previous transcript of the same utterances on the same file channel, whichever speaker it was assigned to. */
function findPreviousTranscript(
  { previous, measured }: LayerInput,
  ch: Speaker,
  track: SpeechTrack,
): Utterance[] | undefined {
  if (!previous) return undefined;
  const previousSpeaker = SPEAKERS.find(
    (speaker) => getSpeakerChannel(speaker, previous.signal) === getSpeakerChannel(ch, measured.signal),
  );
  const previousTranscript = previousSpeaker && previous.words?.transcript[previousSpeaker];
  return previousTranscript && isDeepStrictEqual(previousTranscript.map(toSpan), track.utterances.map(toSpan))
    ? previousTranscript
    : undefined;
}
