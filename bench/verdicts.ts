import { formatCount, formatPercent } from "@/lib/shared/format";
import { createSeededRandom } from "@/lib/stats/random";
import { computeTrialFraction, releaseTrials } from "@/test/support/release-trials";

const TRIALS = 1000;
const CALLS_A_SIDE = [6, 15, 30, 50, 100, 300, 1000];

/** How often Compare and the gate find a difference that is not there, and one that is. */
export default function benchmarkComparisonOutcomes(): void {
  const { findsDifference, findsSlowdown } = releaseTrials(createSeededRandom("bench verdicts"), 2000);
  console.log(`${formatCount(TRIALS)} seeded trials for each figure.\n`);
  console.log("| Calls a side | Same release called different | 300 ms slower called worse |\n| ---: | ---: | ---: |");
  for (const calls of CALLS_A_SIDE) {
    const shares = [
      computeTrialFraction(TRIALS, () => findsDifference(calls, calls)),
      computeTrialFraction(TRIALS, () => findsSlowdown(calls, 300)),
    ];
    console.log(`| ${[formatCount(calls), ...shares.map((share) => formatPercent(share, 1))].join(" | ")} |`);
  }
}
