import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createSeededRandom } from "@/lib/stats/random";
import { ACCOUNT_CALLS } from "./conversations/accounts";
import { REFILL_CALLS } from "./conversations/refills";
import { buildSampleLog } from "./log";
import { writeStereo } from "./media";
import { scheduleCall } from "./schedule";
import { generateRoomNoise, mixInto, toSampleCount } from "./sound";
import { buildGroundTruth } from "./truth";
import { openVoice } from "./voices";

const ROOT = join(import.meta.dirname, "../..");
const NOISE_DBFS = { home: -60, office: -52, street: -30 };

function writeJson(path: string, value: unknown): Promise<void> {
  return writeFile(join(ROOT, path), `${JSON.stringify(value, null, 2)}\n`);
}

const voices = { ljspeech: await openVoice("ljspeech"), john: await openVoice("john"), cori: await openVoice("cori") };
const truth: Record<string, ReturnType<typeof buildGroundTruth>> = {};

for (const call of [...REFILL_CALLS, ...ACCOUNT_CALLS]) {
  const random = createSeededRandom(call.name);
  const scheduled = await scheduleCall(call, voices, random);
  const tracks = {
    caller: generateRoomNoise(scheduled.duration_ms, NOISE_DBFS[call.tags.condition], random),
    agent: new Float32Array(toSampleCount(scheduled.duration_ms)),
  };
  for (const { line, speech, start_ms } of scheduled.lines) mixInto(tracks[line.ch], speech.samples, start_ms);

  // A lossy codec would smear the abrupt edges that identify a dropout.
  const extension = scheduled.lines.some(({ line }) => line.fault === "dropout") ? "flac" : "ogg";
  writeStereo(join(ROOT, `samples/${call.name}.${extension}`), tracks.caller, tracks.agent);
  await writeJson(`samples/${call.name}.json`, buildSampleLog(call, scheduled));
  truth[call.name] = buildGroundTruth(scheduled);
  console.log(`${call.name}.${extension}: ${(scheduled.duration_ms / 1000).toFixed(1)} s`);
}
await writeJson("test/fixtures/sample-truth.json", truth);
