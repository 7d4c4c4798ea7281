import Papa from "papaparse";
import { afterAll, beforeAll, expect, it } from "vitest";
import { checkAlerts } from "@/lib/features/alerts/check";
import { addAlert } from "@/lib/features/alerts/queries";
import { listCallFlags, syncFlags } from "@/lib/features/calls/queries/flags";
import { labelFlag } from "@/lib/features/review/label";
import { addToSuite } from "@/lib/features/suites/cases";
import { DAY_MS } from "@/lib/features/trends/period";
import { createSeededRandom } from "@/lib/stats/random";
import { joinAs } from "../support/actions";
import { createFlag } from "../support/calls";
import { TestServer } from "../support/server";
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";

const CARD = "4111 1111 1111 1234";
const FORMULA = `=SUM(A1) ${CARD}`;
const server = new TestServer({ args: ["--workers", "0"] });
let cookie: string;

beforeAll(async () => {
  cookie = await joinAs(await server.start(), "manager");
  const random = createSeededRandom("exports");
  for (let index = 0; index < 30; index++) {
    const newer = index % 2;
    const id = storeSynthetic(createSyntheticCall(random, { exchanges: 3, slowerMs: newer ? 0 : 900 }), {
      name: `@call ${CARD}`,
      startedAt: Date.now() - (newer ? 0 : 2 * DAY_MS),
      tags: { release: newer ? FORMULA : "+v1" },
    });
    const evidence = { logged: FORMULA, heard: `-${CARD}` };
    syncFlags(id, [createFlag(0, 900, { kind: "misheard-entity", ch: "caller", message: FORMULA, evidence })]);
    const [flag] = listCallFlags(id);
    labelFlag(flag.id, { verdict: "confirmed" }, { rater: "A" });
    addToSuite("Cards", flag.id, null);
  }
  addAlert({ metric: "gap_p50", limit: 1, windowHours: 1, minCalls: 1, tags: [`release:${FORMULA}`] }, null);
  await checkAlerts();
});
afterAll(() => server.remove());

async function fetchCsv(path: string): Promise<Record<string, string>[]> {
  const response = await fetch(server.url + path, { headers: { cookie } });
  expect(response.headers.get("content-disposition")).toMatch(/^attachment.*\.csv/);
  return Papa.parse(await response.text(), { header: true, skipEmptyLines: true }).data;
}

it.each([
  "/api/trends?csv=series&metrics=gap_p50&split=release",
  "/api/trends/calls?metric=gap_p95&csv",
  "/api/trends/compare?csv=gaps",
  "/api/trends/compare?csv=confusions",
  "/api/suites/export?suite=Cards&csv",
  "/api/alerts?csv",
  "/api/calls/export",
])("%s escapes formulas and masks card numbers", async (path) => {
  const cells = (await fetchCsv(path)).flatMap(Object.values);
  expect(cells.filter((cell) => /^[=+@-]|4111/.test(cell))).toEqual([]);
  expect(cells).toContainEqual(expect.stringContaining("•••• •••• •••• 1234"));
});

it("exports an empty value for a day with no calls, and a negative difference unescaped", async () => {
  const days = await fetchCsv("/api/trends?csv=series&metrics=gap_p50&range=7d");
  expect(days.slice(-2)).toMatchObject([
    { value: "", calls: "0" },
    { value: expect.stringMatching(/^\d/), calls: "15", count: "45" },
  ]);
  const [median] = await fetchCsv("/api/trends/compare?csv=changes");
  expect(median).toMatchObject({ metric: "gap_p50", difference: expect.stringMatching(/^-\d/), verdict: "Better" });
});

it("exports all calls in a point, worst first, beyond the page's limit", async () => {
  const values = (await fetchCsv("/api/trends/calls?metric=gap_p95&csv")).map((row) => Number(row.slowest_ms));
  expect(values).toHaveLength(30);
  expect(values).toEqual(values.toSorted((a, b) => b - a));
});
