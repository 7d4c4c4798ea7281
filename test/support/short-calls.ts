import { readFileSync } from "node:fs";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import { getSamplePaths, type TestServer } from "./server";

const TRUTH = JSON.parse(readFileSync("test/fixtures/sample-truth.json", "utf8"));
const CLIP_MS = 1500;
const OVERDRIVE = 12;

/** Different WAV files of speech, cut from a sample's agent turns. Every other one is overdriven, which raises a flag. */
export async function createShortCalls(count: number): Promise<Uint8Array<ArrayBuffer>[]> {
  const { channels, sampleRate } = await decodeRecording({ path: getSamplePaths("clean-refill").audio });
  const turns = TRUTH["clean-refill"].lines.filter((line) => line.ch === "agent" && line.end_ms - line.start_ms > 2000);
  return Array.from({ length: count }, (_, index) => {
    const fromMs = turns[index % turns.length].start_ms + index;
    const gain = index % 2 === 0 ? OVERDRIVE : 1;
    const clipChannels = channels.map(({ samples }) =>
      samples
        .slice((fromMs * sampleRate) / 1000, ((fromMs + CLIP_MS) * sampleRate) / 1000)
        .map((sample) => Math.max(-32_768, Math.min(32_767, sample * gain))),
    );
    return encodeWav(clipChannels, sampleRate);
  });
}

export function createCallForm(
  name: string,
  wav: Uint8Array<ArrayBuffer>,
  fields: Record<string, string | File> = {},
): FormData {
  const form = new FormData();
  for (const field of Object.entries(fields)) form.set(...field);
  form.set("audio", new Blob([wav]), `${name}.wav`);
  return form;
}

/** Gives the call's id, or throws if the server did not accept it. */
export async function postCall(server: TestServer, ...call: Parameters<typeof createCallForm>): Promise<number> {
  const response = await server.api("/api/v1/calls", { method: "POST", body: createCallForm(...call) });
  if (!response.ok) throw new Error(`Upload answered ${response.status}: ${await response.text()}`);
  return Number((await response.json()).id);
}

export function postLabel(server: TestServer, flagId: number, note: string) {
  const body = JSON.stringify({ verdict: "confirmed", note });
  return server.api(`/api/v1/flags/${flagId}/labels`, { method: "POST", body });
}
