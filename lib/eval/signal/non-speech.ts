import { compareByStart, expandSpan, getDurationMs, type Span } from "../span";
import { measureLevelDb } from "./envelope";
import {
  MUSIC_JOIN_GAP_MS,
  MUSIC_MAX_FALSE_SPEECH_MS,
  MUSIC_MIN_MS,
  MUSIC_MIN_NON_TONE_MS,
  MUSIC_MIN_NOTE_COUNT,
  MUSIC_PASSAGE_TO_NON_TONE_MAX_RATIO,
  MUSIC_PITCH_CORRELATION,
  MUSIC_PROBE_COUNT,
  MUSIC_PROBE_MS,
  MUSIC_PROBE_TO_PITCHED_MAX_RATIO,
  NOISE_BURST_MIN_MS,
  NON_SPEECH_MIN_DBFS,
} from "./parameters";
import {
  computeCoveredMs,
  findOverlappingSpans,
  findUncoveredSpans,
  joinSpans,
  splitIntoWindows,
  sumDurationsMs,
} from "./spans";
import type { SignalTrack } from "./track";
import type { NonSpeech, NonSpeechOf, SpeechSegment } from "./types";
import { measurePitchStrength } from "./waveform";

interface DetectedSounds {
  speech: SpeechSegment[];
  tones: NonSpeechOf<"tone">[];
  echoes: NonSpeechOf<"echo">[];
}

/** Classifies every loud sound. Tones and short speech spans within music are reclassified as music. */
export function classifySounds(
  track: SignalTrack,
  sounds: Span[],
  detected: DetectedSounds,
): { speech: SpeechSegment[]; not_speech: NonSpeech[] } {
  const getSoundsExcluding = (excluded: Span[]) => {
    const joined = joinSpans(excluded, 1);
    return joinSpans(sounds, MUSIC_JOIN_GAP_MS).flatMap((sound) => findUncoveredSpans(joined, sound));
  };
  const isLoud = (span: Span) => measureLevelDb(track, span) > NON_SPEECH_MIN_DBFS;
  const passages = getSoundsExcluding([...detected.speech, ...detected.echoes]).filter(
    (span) =>
      getDurationMs(span) >= MUSIC_MIN_MS &&
      isLoud(span) &&
      isMusic(track, span, findOverlappingSpans(detected.tones, span)),
  );
  const isFalseSpeech = (span: Span) =>
    getDurationMs(span) < MUSIC_MAX_FALSE_SPEECH_MS && findOverlappingSpans(passages, expandSpan(span, 1)).length === 2;
  const music = joinSpans([...passages, ...detected.speech.filter(isFalseSpeech)], 1);

  const speech = detected.speech.filter((span) => !isFalseSpeech(span));
  const tones = detected.tones.filter((tone) => computeCoveredMs(music, tone) === 0);
  const noises = getSoundsExcluding([...speech, ...detected.echoes, ...music, ...tones]).filter(
    (span) => getDurationMs(span) >= NOISE_BURST_MIN_MS && isLoud(span),
  );
  const createLabeler = (kind: "music" | "noise") => (span: Span) => ({
    kind,
    ...span,
    level_dbfs: measureLevelDb(track, span),
  });
  return {
    speech,
    not_speech: [
      ...tones,
      ...detected.echoes,
      ...music.map(createLabeler("music")),
      ...noises.map(createLabeler("noise")),
    ].sort(compareByStart),
  };
}

/** Whether `span` has `MUSIC_MIN_NOTE_COUNT` distinct `tones`, or is pitched between them. */
function isMusic(track: SignalTrack, span: Span, tones: NonSpeechOf<"tone">[]): boolean {
  if (new Set(tones.map((tone) => tone.frequency_hz)).size >= MUSIC_MIN_NOTE_COUNT) return true;
  const nonToneSpans = findUncoveredSpans(tones, span);
  if (
    sumDurationsMs(nonToneSpans) < MUSIC_MIN_NON_TONE_MS ||
    sumDurationsMs(nonToneSpans) < getDurationMs(span) / MUSIC_PASSAGE_TO_NON_TONE_MAX_RATIO
  )
    return false;
  const probes = nonToneSpans.flatMap((part) =>
    splitIntoWindows(part, MUSIC_PROBE_MS, Math.floor(sumDurationsMs(nonToneSpans) / MUSIC_PROBE_COUNT)),
  );
  return (
    probes.filter((probe) => measurePitchStrength(track, probe.start_ms) > MUSIC_PITCH_CORRELATION).length >=
    probes.length / MUSIC_PROBE_TO_PITCHED_MAX_RATIO
  );
}
