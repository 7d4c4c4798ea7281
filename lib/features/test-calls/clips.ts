import { rm } from "node:fs/promises";
import { encodeWav } from "@/lib/eval/audio/wav";
import { stageFile } from "@/lib/server/staging";
import { InputError } from "@/lib/shared/errors";
import { decodeScenarioClip } from "./live/audio-files";
import { getPcmDurationMs, SAMPLE_RATES, toPcmBytes, toPcmSamples } from "./live/pcm";
import type { ClipOptions } from "./live/scenario";
import {
  deleteUnattachedClips,
  findScenarioClipAudio,
  insertScenarioClip,
  type ScenarioClipView,
} from "./queries/scenarios";

export const MAX_CLIP_BYTES = 50 * 2 ** 20;
const UNATTACHED_CLIP_TTL_MS = 24 * 3_600_000;

/** Decodes `file` and stores it as a clip that is not yet attached to a scenario. */
export async function addScenarioClip(
  file: Parameters<typeof stageFile>[0],
  { directions = {}, callId }: { directions?: ClipOptions; callId?: number } = {},
): Promise<ScenarioClipView> {
  const { path } = await stageFile(file, MAX_CLIP_BYTES);
  const samples = await decodeScenarioClip(path).finally(() => rm(path, { force: true }));
  const audio = Buffer.from(toPcmBytes(samples));
  const durationMs = Math.round(getPcmDurationMs(samples, "caller"));
  return insertScenarioClip({ audio, durationMs, directions, callId });
}

export function loadScenarioClipSamples(id: number): Int16Array {
  const audio = findScenarioClipAudio(id);
  if (!audio) throw new InputError(`There is no clip with id ${id}. Its call may have been deleted.`, 404);
  return toPcmSamples(audio);
}

export function loadScenarioClipWav(id: number): Uint8Array {
  return encodeWav([loadScenarioClipSamples(id)], SAMPLE_RATES.caller);
}

export function deleteExpiredScenarioClips(): void {
  deleteUnattachedClips(Date.now() - UNATTACHED_CLIP_TTL_MS);
}
