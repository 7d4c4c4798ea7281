// Runs the signal layer, or that and the quality layer, on each file, and prints the same timings as the peers do.
import { readFileSync } from "node:fs";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { measureQuality } from "@/lib/eval/quality/measure";
import { interpretSignal } from "@/lib/eval/signal/interpret";
import { measureSignal } from "@/lib/eval/signal/measure";
import { DEFAULT_THRESHOLDS } from "@/lib/eval/thresholds";

function getCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const [layer, ...paths] = process.argv.slice(2);
const timings = [];
for (const path of paths) {
  const before = getCpuSeconds();
  const recording = await decodeRecording({ path });
  const log = JSON.parse(readFileSync(`${path}.json`, "utf8"));
  const signal = await measureSignal({ recording, log, alignment: {} });
  const measurements = { audio: recording.format, duration_ms: recording.duration_ms, signal, skipped: [] };
  const { flags } = interpretSignal({ measurements, log, thresholds: DEFAULT_THRESHOLDS });
  if (layer === "quality") await measureQuality({ recording, measured: measurements });
  const result = { flags: flags.length, peak_mb: process.resourceUsage().maxRSS / 1024 };
  timings.push({ seconds: getCpuSeconds() - before, since_start: getCpuSeconds(), result });
}
console.log(JSON.stringify(timings));
