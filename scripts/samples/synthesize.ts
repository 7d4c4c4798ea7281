import type { Span } from "@/lib/eval/span";
import type { SampleConversation, SampleLine } from "./conversation";
import { applyFilters } from "./media";
import {
  getSoundDurationMs,
  insertDropouts,
  joinSounds,
  normalizeLevel,
  TELEPHONE_BAND,
  trimSilence,
  truncateLastWord,
} from "./sound";
import { type PiperVoice, type PiperVoiceName, VOICE_RATE } from "./voices";

const SPEECH_DBFS = -22;
const SENTENCE_PAUSE_MS = 260;
const AGENT_VOICES = { refills: "ljspeech", accounts: "cori" } as const;

export interface SynthesizedLine {
  samples: Float32Array;
  /** The words in the samples. */
  text: string;
  /** Where the audio was damaged, from the start of the samples. */
  damage?: Span;
}

/** Synthesizes `line` as its channel carries it, and injects its `fault` if that is an audio fault. */
export async function synthesizeLine(
  line: SampleLine,
  call: SampleConversation,
  voices: Record<PiperVoiceName, PiperVoice>,
): Promise<SynthesizedLine> {
  const { voice, pitch } = line.ch === "caller" ? call.caller : { voice: AGENT_VOICES[call.tags.agent], pitch: 1 };
  const sentences = line.text.split(/(?<=[.?!]) /);
  if (line.fault === "repeated-audio") sentences.unshift(...sentences.slice(0, 1));

  const sounds: Float32Array[] = [];
  for (const sentence of sentences) {
    // Without final punctuation, the voices truncate the last words.
    const raw = await voices[voice](/[,.?!]$/.test(sentence) ? sentence : `${sentence},`);
    const resampled = applyFilters(raw, Math.round(VOICE_RATE * pitch), line.ch === "caller" ? TELEPHONE_BAND : []);
    sounds.push(normalizeLevel(trimSilence(resampled), SPEECH_DBFS));
  }
  const joinedSentences = joinSounds(sounds, SENTENCE_PAUSE_MS);
  const speech = {
    samples: line.unplayed ? truncateLastWord(joinedSentences) : joinedSentences,
    text: sentences.join(" "),
  };

  if (line.fault === "dropout") return { ...speech, damage: insertDropouts(speech.samples) };
  if (line.fault === "repeated-audio") {
    return {
      ...speech,
      damage: { start_ms: 0, end_ms: getSoundDurationMs(joinSounds(sounds.slice(0, 2), SENTENCE_PAUSE_MS)) },
    };
  }
  return speech;
}
