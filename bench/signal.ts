import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getPackagePath } from "@/lib/shared/paths";
import { readCalls } from "./support/calls";
import { benchmarkSignalAccuracy } from "./support/signal-accuracy";
import { benchmarkGrowth, benchmarkQualitySpeed, benchmarkSignalSpeed } from "./support/signal-speed";

export default async function benchmarkSignal({ corpus }: { corpus?: string }): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  try {
    const calls = await readCalls(corpus ? join(corpus, "composed") : getPackagePath("samples"));
    benchmarkSignalSpeed(calls, scratch);
    await benchmarkQualitySpeed(calls, scratch);
    benchmarkGrowth(calls, scratch);
    if (corpus) await benchmarkSignalAccuracy(corpus, scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
