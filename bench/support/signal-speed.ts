import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { readSpan } from "@/lib/eval/audio/read-span";
import { MODEL_SAMPLE_RATE } from "@/lib/eval/audio/types";
import { encodeWav } from "@/lib/eval/audio/wav";
import { scoreWindow } from "@/lib/eval/quality/dnsmos";
import { getPackagePath } from "@/lib/shared/paths";
import { type BenchCall, toSamples, writeLongCall } from "./calls";
import { runPeer } from "./python";

interface Timing {
  seconds: number;
  /** With start-up and the loading of models. */
  since_start: number;
  result: Record<string, number>;
}

const timePeer = (name: string, paths: string[]) => runPeer<Timing[]>("signal", "signal_peers.py", [name, ...paths]);

/** In a process of its own, bundled as the product is, so that its start-up and memory are its own. */
function timeHearsay(layer: "signal" | "quality", paths: string[]): Timing[] {
  const outfile = getPackagePath("node_modules", ".cache", "hearsay-time-layer.mjs");
  const entryPoints = [join(import.meta.dirname, "time-layer.ts")];
  buildSync({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  const env = { ...process.env, HEARSAY_THREADS: "1" };
  return JSON.parse(execFileSync(process.execPath, [outfile, layer, ...paths], { encoding: "utf8", env }));
}

const formatRatio = (theirs: number, own: number) => `${theirs.toFixed(2)} s (${(theirs / own).toFixed(1)}x)`;

export function benchmarkSignalSpeed(calls: BenchCall[], directory: string): void {
  const [short, long] = [5, 60].map((minutes) =>
    writeLongCall(calls, join(directory, `${minutes}.wav`), minutes, 8000),
  );
  const paths = [short, short, short, long];
  const timings = ([first, second, third, hour]: Timing[]) => [
    Math.min(second.seconds, third.seconds),
    hour.seconds,
    first.since_start,
  ];
  const [own, recipe, hotato] = [
    timeHearsay("signal", paths),
    timePeer("recipe", paths),
    timePeer("hotato", paths),
  ].map(timings);
  console.log("Signal layer with decoding, 8 kHz stereo, CPU time");
  console.table(
    ["5 minutes", "60 minutes", "5 minutes, with start-up"].map((call, row) => ({
      call,
      Hearsay: `${own[row].toFixed(2)} s`,
      "Silero recipe": formatRatio(recipe[row], own[row]),
      hotato: formatRatio(hotato[row], own[row]),
    })),
  );
}

export async function benchmarkQualitySpeed(calls: BenchCall[], directory: string): Promise<void> {
  const call = writeLongCall(calls, join(directory, "1.wav"), 1, 8000);
  const window = toSamples(readSpan(calls[0].recording, 1, { start_ms: 0, end_ms: 9010 }));
  const windowPath = join(directory, "window.wav");
  writeFileSync(windowPath, encodeWav([window], MODEL_SAMPLE_RATE));
  const scores = await scoreWindow(Float32Array.from(window, (sample) => sample / 32_768));

  const [{ result: expected }, reference] = timePeer("dnsmos", [windowPath, call]);
  const [, own] = timeHearsay("quality", [call, call]);
  const difference = Math.max(...Object.entries(scores).map(([name, score]) => Math.abs(score - expected[name])));
  console.log("Quality layer, with the decoding and signal layer that it stands on, CPU time");
  console.table([
    {
      call: "1 minute",
      Hearsay: `${own.seconds.toFixed(2)} s`,
      speechmos: formatRatio(reference.seconds, own.seconds),
      "one window's scores differ by": difference.toFixed(5),
    },
  ]);
}

export function benchmarkGrowth(calls: BenchCall[], directory: string): void {
  console.log("Signal layer with decoding, 48 kHz stereo");
  console.table(
    [30, 120].map((minutes) => {
      const [{ seconds, result }] = timeHearsay("signal", [
        writeLongCall(calls, join(directory, "48k.wav"), minutes, 48_000),
      ]);
      return { minutes, "CPU time": `${seconds.toFixed(1)} s`, "peak memory": `${result.peak_mb.toFixed(0)} MB` };
    }),
  );
}
