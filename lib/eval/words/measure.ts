import { getSpeakerChannel } from "../audio/channels";
import { readSpan } from "../audio/read-span";
import type { LayerInput } from "../evaluate";
import type { Measurements } from "../measurements";
import { interpretSignal } from "../signal/interpret";
import { toRecordingClock } from "../signal/log-times";
import type { Speaker } from "../span";
import { alignLines, getLineKey, getSpeechChannel } from "../timeline/lines";
import { applyRoles } from "../validation/apply-roles";
import { assignRoles } from "../validation/roles";
import { validateCall } from "../validation/validate";
import { isFaintLine } from "./faint-lines";
import { findForeignLines, findPrevailingLanguage } from "./foreign-lines";
import { getCallLanguage } from "./language";
import { Moonshine } from "./moonshine/moonshine";
import { loadMoonshineNetwork } from "./moonshine/network";
import { getEncoderQuantization } from "./moonshine/quantization";
import type { Recognizer, SpeechTrack } from "./recognizer";
import { createRemoteRecognizer } from "./remote";
import { filterCheckableLines, findDiscrepancies } from "./rescoring/find-discrepancies";
import { rescoreDiscrepancy } from "./rescoring/rescore";
import { transcribeChannels } from "./transcribe";
import type { WordsMeasurements } from "./types";
import { segmentUtterances } from "./utterances";

type TranscribedCall = Measurements & { words: WordsMeasurements };

/**
 * Transcribes the call without its log, assigns the roles from the words, and rescores each difference from the log.
 * Returns all the measurements, since a change of roles changes the earlier layers'.
 */
export async function measureWords(input: LayerInput): Promise<Measurements> {
  const { log, settings, onProgress } = input;
  const language = getCallLanguage(log);
  const options = { language, keyTerms: settings.words.key_terms };
  const localRecognizer = new Moonshine(onProgress);
  const recognizer = createRemoteRecognizer(settings.words.remote) ?? localRecognizer;
  // Differences are always scored locally. If that model is missing, it is better to fail before paying a provider.
  if (recognizer !== localRecognizer && log && localRecognizer.supportsLanguage(language))
    await loadMoonshineNetwork(onProgress);

  let measured = await transcribeCall(input, recognizer);
  const roles = assignRoles({ ...input, signal: measured.signal, transcript: measured.words.transcript, options });
  if (roles) {
    // The transcription is reused. Only a channel that the settings skipped as the agent's is transcribed now.
    measured = await transcribeCall(
      { ...input, measured: await applyRoles(input, roles), previous: measured },
      recognizer,
    );
  }

  const { signal, words } = measured;
  const { transcript } = words;
  const { lines } = alignLines({ log: log && toRecordingClock(log, signal.clock), signal, transcript, options });
  const foreignLines = await findForeignLines(lines, language);
  const prevailing = log?.language ? null : findPrevailingLanguage(lines, foreignLines);
  if (prevailing) {
    const reason = `The log names no language and is in ${prevailing}, but the call was transcribed as English. Set the log's language.`;
    // Roles read from a transcription in the wrong language are no evidence.
    return { ...input.measured, words: { ...words, transcript: {}, untranscribed: { caller: reason, agent: reason } } };
  }
  words.foreign_lines = foreignLines;
  if (!log || !localRecognizer.supportsLanguage(language)) return measured;

  const tracks = createSpeechTracks({ ...input, measured });
  const { lineAlignment: alignment } = validateCall(measured, log, options);
  for (const line of filterCheckableLines(alignment.lines, log, foreignLines, measured.duration_ms)) {
    const track = tracks[getSpeechChannel(line.ch, signal)];
    if (await isFaintLine(localRecognizer, track, line, options)) words.faint_lines.push(getLineKey(line));
    for (const discrepancy of findDiscrepancies(line, options)) {
      const result = await rescoreDiscrepancy(localRecognizer, track, discrepancy);
      if (result) words.verdicts[discrepancy.key] = result;
    }
  }
  return measured;
}

async function transcribeCall(input: LayerInput, recognizer: Recognizer): Promise<TranscribedCall> {
  const { measured, log, settings } = input;
  const { flags } = interpretSignal({ measurements: measured, log, thresholds: settings.thresholds });
  const isNoisy = flags.some(({ kind }) => kind === "noisy-caller");
  const transcription = await transcribeChannels(
    input,
    recognizer,
    createSpeechTracks(input),
    getCallLanguage(log),
    isNoisy,
  );
  // Rescoring uses the local encoder too, whichever recognizer transcribes.
  const quantization = await getEncoderQuantization();
  return { ...measured, words: { ...transcription, quantization, verdicts: {}, faint_lines: [], foreign_lines: {} } };
}

function createSpeechTracks({ recording, measured: { signal } }: LayerInput): Record<Speaker, SpeechTrack> {
  const createTrack = (ch: Speaker): SpeechTrack => ({
    speech: signal.speech[ch],
    utterances: segmentUtterances(signal.speech[ch]),
    read: (span) => readSpan(recording, getSpeakerChannel(ch, signal), span),
  });
  return { caller: createTrack("caller"), agent: createTrack("agent") };
}
