import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { computePeaks, generatePlaybackWav } from "@/lib/eval/audio/playback";
import type { AudioSource } from "@/lib/eval/audio/types";
import { measureCall } from "@/lib/eval/evaluate";
import { LOCAL_LAYERS } from "@/lib/eval/layers";
import type { Measurements } from "@/lib/eval/measurements";
import type { WorkerClient } from "./client";
import type { Assignment, DerivedFile, OriginalFile } from "./protocol";

/** Downloads a call into `scratchDirectory`, measures it, and reports each layer as it finishes. */
export async function evaluateAssignment(
  client: WorkerClient,
  assignment: Assignment,
  scratchDirectory: string,
): Promise<void> {
  const { lease, call_id, file_per_speaker, ...input } = assignment;

  async function downloadFile(file: OriginalFile): Promise<string> {
    await client.download(lease, file, join(scratchDirectory, file));
    return join(scratchDirectory, file);
  }
  async function uploadFile(file: DerivedFile, content: Uint8Array | Iterable<Uint8Array>): Promise<void> {
    await writeFile(join(scratchDirectory, file), content);
    await client.upload(lease, file, join(scratchDirectory, file));
  }

  const source: AudioSource = file_per_speaker
    ? { callerPath: await downloadFile("caller"), agentPath: await downloadFile("agent") }
    : { path: await downloadFile("audio") };
  const recording = await decodeRecording(source);
  const onProgress = (message: string) => void client.report(lease, { type: "progress", message }).catch(() => {});

  let sentCallerChannel: number | undefined;
  async function sendPlayback({ signal: { caller_channel } }: Measurements): Promise<void> {
    if (caller_channel === sentCallerChannel) return;
    await uploadFile("playback.wav", generatePlaybackWav(recording, caller_channel));
    await uploadFile("peaks.bin", computePeaks(recording, caller_channel));
    sentCallerChannel = caller_channel;
  }

  const measurements = await measureCall(
    { ...input, callId: call_id, recording, layers: LOCAL_LAYERS, onProgress },
    async (layer, measured) => {
      // If `previous` has `words`, the server keeps that report until the end, and the playback file must match it.
      if (layer === "signal" && !input.previous?.words) await sendPlayback(measured);
      if (layer !== LOCAL_LAYERS.at(-1)) await client.report(lease, { type: "layer", layer, measurements: measured });
    },
  );
  // The words layer may have changed `caller_channel`.
  await sendPlayback(measurements);
  await client.report(lease, { type: "done", measurements });
}
