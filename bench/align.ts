import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runPeer } from "./support/python";

const WORDS = 20_000;
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

let seed = 1;
function getRandom(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Synthetic words that no normalizer changes, some far more common than others. */
function generateWord(): string {
  return `q${[...String(Math.floor(2000 ** getRandom()))].map((digit) => "bcdfghjklp"[Number(digit)]).join("")}`;
}

function injectErrors(text: string, rate: number): string[] {
  return getRandom() < rate ? [[], [generateWord()], [text, generateWord()]][Math.floor(getRandom() * 3)] : [text];
}

/** The whole `hearsay wer` process on two long transcripts, with jiwer's error total beside its own. */
export default async function benchmarkAlignment() {
  const directory = mkdtempSync(join(tmpdir(), "hearsay-align-"));
  const paths = [join(directory, "reference.txt"), join(directory, "hypothesis.txt")];
  const reference = Array.from({ length: WORDS }, generateWord);
  const hypotheses = {
    "10% wrong": reference.flatMap((text) => injectErrors(text, 0.1)),
    unrelated: Array.from({ length: WORDS }, generateWord),
  };
  const rows = [];
  for (const [name, hypothesis] of Object.entries(hypotheses)) {
    writeFileSync(paths[0], reference.join(" "));
    writeFileSync(paths[1], hypothesis.join(" "));
    const command = ["--import", REPORT_USAGE, "bin/hearsay.mjs", "wer", ...paths, "--json"];
    const { stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
    rows.push({
      "20,000 words": name,
      errors: JSON.parse(stdout).errors,
      "jiwer's errors": (await runPeer("jiwer", "jiwer_errors.py", paths)).errors,
      "CPU s": Number(((userCPUTime + systemCPUTime) / 1e6).toFixed(2)),
      "peak MB": Math.round(maxRSS / 1024),
    });
  }
  rmSync(directory, { recursive: true });
  console.table(rows);
}
