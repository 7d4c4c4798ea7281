import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getPackagePath } from "@/lib/shared/paths";
import { readCalls } from "./support/calls";
import { scoreComposed, scoreInterruptions, scoreRealCalls } from "./support/words-accuracy";
import { benchmarkWordsMemory, benchmarkWordsSpeed } from "./support/words-speed";

export default async function benchmarkWords({ corpus }: { corpus?: string }): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  const threads = process.env.HEARSAY_THREADS ?? "";
  // The peer has one core too.
  process.env.HEARSAY_THREADS = "1";
  try {
    const calls = await readCalls(corpus ? join(corpus, "harper-valley") : getPackagePath("samples"));
    const evaluated = await benchmarkWordsSpeed(calls);
    benchmarkWordsMemory(calls, scratch);
    await scoreRealCalls(evaluated);
    if (!corpus) return;
    await scoreInterruptions(corpus);
    const composed = await benchmarkWordsSpeed(await readCalls(join(corpus, "composed")), "stt_live");
    await scoreComposed(composed, corpus, scratch);
  } finally {
    process.env.HEARSAY_THREADS = threads;
    rmSync(scratch, { recursive: true });
  }
}
