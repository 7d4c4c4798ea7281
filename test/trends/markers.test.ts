import { expect, it } from "vitest";
import { thresholdSetting } from "@/lib/features/evaluation/eval-settings";
import { computeTagComparison } from "@/lib/features/trends/comparison";
import { DAY_MS } from "@/lib/features/trends/period";
import { computeTrends } from "@/lib/features/trends/trends";
import { createSeededRandom } from "@/lib/stats/random";
import { setupDataDirectory } from "../support/data-directory";
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";

setupDataDirectory();

const NOW = Date.now();
const random = createSeededRandom("markers");

function addCall(daysAgo: number, tags: Record<string, string>, model = "first") {
  const call = createSyntheticCall(random, { exchanges: 1 });
  call.measurements.quality.model = model;
  storeSynthetic(call, { startedAt: NOW - daysAgo * DAY_MS, tags });
}

const loadTrends = (query) => computeTrends({ origin: [], tag: [], metrics: [], tz: "UTC", split: null, ...query });

it("marks the first occurrence of a release, model or threshold change, regardless of ingestion order", async () => {
  addCall(1, { release: "v3" }, "second");
  addCall(2, { release: "v2" }, "second");
  addCall(3, { release: "v3" });
  addCall(20, { release: "v2" });
  addCall(21, { release: "v1" });
  thresholdSetting.set({ all: { slow_response_ms: 2000 }, agents: [] }, null);

  expect(await loadTrends({ from: NOW - 7 * DAY_MS, to: NOW + DAY_MS })).toMatchObject({
    release: "v3",
    markers: [
      { of: "release", label: "v3", at: NOW - 3 * DAY_MS },
      { of: "measuring", label: "Measured with second", at: NOW - 2 * DAY_MS },
      { of: "measuring", label: "Thresholds changed" },
    ],
  });
  expect(await loadTrends({ to: NOW - 10 * DAY_MS })).toMatchObject({ release: "v2", markers: [{ label: "v2" }] });
});

it("compares the two newest releases by default, and reports whether their agents match", async () => {
  addCall(3, { release: "v1", agent: "refills" });
  addCall(2, { release: "r9", agent: "accounts" });
  addCall(1, { release: "v2", agent: "refills" });
  const compare = (tag: string[]) => computeTagComparison({ origin: [], tag });
  expect(await compare([])).toMatchObject({ a: "r9", b: "v2", same_agents: false });
  expect(await compare(["agent:refills"])).toMatchObject({ a: "v1", b: "v2", same_agents: true });
});
