import type { Recording } from "../../audio/types";
import type { Span } from "../../span";
import { SILENT_CHANNEL_MIN_RECORDING_MS } from "../parameters";
import { createSignalTrack } from "../track";
import type { HealthFinding } from "../types";
import { findSounds } from "../vad";

export function findSilence(recording: Recording, speech: Span[][], callerChannel: number): HealthFinding[] {
  const silentSpeakers = recording.channels.flatMap(({ samples }, index) => {
    if (speech[index]?.length !== 0) return [];
    const hasSound =
      recording.duration_ms < SILENT_CHANNEL_MIN_RECORDING_MS &&
      findSounds(createSignalTrack(samples, recording.sampleRate)).length > 0;
    return hasSound ? [] : index === callerChannel ? "caller" : "agent";
  });
  if (silentSpeakers.length === 0) return [];
  const message =
    silentSpeakers.length === speech.length
      ? "There is no speech in the recording."
      : `There is no speech on the ${silentSpeakers[0]}'s channel. Either they never spoke, or their side was not recorded.`;
  return [{ kind: "silent-channel", message }];
}
