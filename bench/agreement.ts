import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatCount } from "@/lib/shared/format";
import { createSeededRandom } from "@/lib/stats/random";
import { runPeer } from "./support/python";

const RATERS = ["ann", "bo", "cy"];
const LABELS = ["yes", "no", "tie"];

interface AgreementResult {
  krippendorff_alpha: number;
  fleiss_kappa: number;
}

function labelFile(items: number): string {
  const random = createSeededRandom(items);
  const pick = () => LABELS[Math.floor(random() * LABELS.length)];
  const rows = Array.from({ length: items }, (_, item) => {
    const truth = pick();
    return RATERS.map((rater) => `clip-${item},${rater},${random() < 0.7 ? truth : pick()}\n`).join("");
  });
  return `item,rater,label\n${rows.join("")}`;
}

/** The quickest of three whole runs, start-up included. */
function measureFastestRun(run: () => AgreementResult) {
  const runs = [1, 2, 3].map(() => {
    const start = performance.now();
    return { ...run(), ms: Math.round(performance.now() - start) };
  });
  return runs.reduce((best, next) => (next.ms < best.ms ? next : best));
}

export default async function benchmarkAgreement() {
  const directory = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  const path = join(directory, "labels.csv");
  const rows = [246, 10_000, 300_000].map((items) => {
    writeFileSync(path, labelFile(items));
    const command = ["scripts/hearsay.mjs", "agreement", path, "--json"];
    const ours = measureFastestRun(() => JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" })));
    const peer = measureFastestRun(() => runPeer<AgreementResult>("agreement", "agreement.py", [path]));
    const gaps = [ours.krippendorff_alpha - peer.krippendorff_alpha, ours.fleiss_kappa - peer.fleiss_kappa];
    return {
      labels: formatCount(items * RATERS.length),
      "hearsay, with intervals (ms)": ours.ms,
      "pandas, krippendorff, statsmodels (ms)": peer.ms,
      "largest difference": Math.max(...gaps.map(Math.abs)).toExponential(0),
    };
  });
  rmSync(directory, { recursive: true });
  console.table(rows);
}
