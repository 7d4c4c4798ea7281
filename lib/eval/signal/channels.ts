import type { Recording } from "../audio/types";
import { findAmbience } from "./ambience";
import { removeCrosstalk } from "./crosstalk";
import { findDropouts } from "./dropouts";
import { findEchoes } from "./echoes";
import { classifySounds } from "./non-speech";
import { findRepeats } from "./repeats";
import { findUncoveredSpans, joinSpans } from "./spans";
import { findSpeech } from "./speech";
import { findTones } from "./tones";
import { createSignalTrack } from "./track";
import type { ChannelMeasurements } from "./types";
import { findSounds, measureSpeechProbabilities } from "./vad";

/**
 * Measures the first `channelCount` channels. They are treated alike, so swapping them later changes no measurement.
 */
export async function measureChannels(recording: Recording, channelCount: number): Promise<ChannelMeasurements[]> {
  const tracks = recording.channels.slice(0, channelCount).map(({ samples }) => {
    const track = createSignalTrack(samples, recording.sampleRate);
    const ambience = findAmbience(track);
    return { track, ambience, sounds: findSounds(track) };
  });

  // Tones and echo are found first, since the VAD would classify either as speech.
  const channels = tracks.map(({ track, ambience, sounds }, index) => {
    const other = tracks[1 - index];
    const tones = findTones(track);
    const echoes = other ? findEchoes(track, sounds, other.track, other.sounds) : [];
    return {
      track,
      ambience,
      sounds,
      other: other?.track,
      tones,
      echoes,
      excluded: joinSpans([...tones, ...echoes], 1),
    };
  });
  const probabilitiesByChannel = await measureSpeechProbabilities(
    recording,
    channels.map(({ sounds, excluded }) => sounds.flatMap((sound) => findUncoveredSpans(excluded, sound))),
  );

  return channels.map(({ track, ambience, sounds, other, tones, echoes, excluded }, index) => {
    const probabilities = probabilitiesByChannel[index] ?? new Float32Array();
    const notSpeech = joinSpans([...excluded, ...ambience], 1);
    const detectedSpeech = findSpeech(
      other ? removeCrosstalk(track, probabilities, other) : track,
      probabilities,
      notSpeech,
    );
    const foreground = sounds.flatMap((sound) => findUncoveredSpans(ambience, sound));
    const { speech, not_speech } = classifySounds(track, foreground, { speech: detectedSpeech, tones, echoes });
    return { speech, not_speech, holes: findDropouts(track, speech), repeats: findRepeats(track, speech) };
  });
}
