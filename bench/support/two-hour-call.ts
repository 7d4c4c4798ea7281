import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createWavHeader, interleaveChannels } from "@/lib/eval/audio/wav";
import { getPackagePath } from "@/lib/shared/paths";
import { readCalls, writeLongCall } from "./calls";

const RATE = 8000;
const QUIET_MS = 20_000;

/** At 1:59:00 the caller's lane breaks a long silence with a second of loud tone. */
export const MARK_MS = 7_140_000;

/** The samples end to end for two hours, with their logs. */
export async function writeTwoHourCall(directory: string) {
  const audio = writeLongCall(await readCalls(getPackagePath("samples")), join(directory, "two-hours.wav"), 120, RATE);
  const framesIn = (ms: number) => (ms * RATE) / 1000;
  const caller = Int16Array.from({ length: framesIn(QUIET_MS + 1000) }, (_, at) =>
    at < framesIn(QUIET_MS) ? 0 : 30_000 * Math.sin(at / 3),
  );
  const patch = interleaveChannels([caller, new Int16Array(caller.length)]);
  const header = createWavHeader({ channels: 2, sampleRate: RATE, frames: 0 });
  const file = openSync(audio, "r+");
  writeSync(file, patch, 0, patch.length, header.length + framesIn(MARK_MS - QUIET_MS) * 4);
  closeSync(file);
  return { audio, log: `${audio}.json` };
}
