import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { computeCallMetrics } from "@/lib/eval/metrics/call-metrics";
import { checkAlerts } from "@/lib/features/alerts/check";
import { addAlert, listAlerts, listRecentAlertEvents } from "@/lib/features/alerts/queries";
import { alertWebhookSetting, postAlertTask } from "@/lib/features/alerts/webhook";
import { calibrationSessions } from "@/lib/features/calibration/schema";
import { getCallLog, getCallReport } from "@/lib/features/calls/queries/calls";
import { saveCallMetrics } from "@/lib/features/evaluation/queries";
import { HOUR_MS } from "@/lib/features/trends/period";
import { getDatabase } from "@/lib/server/db/client";
import { jobs } from "@/lib/server/db/schema/jobs";
import { getPublicUrl } from "@/lib/server/public-url";
import { createSeededRandom } from "@/lib/stats/random";
import { addUser, setupDataDirectory } from "../support/data-directory";
import { waitUntil } from "../support/processes";
import { storeSynthetic } from "../support/store-synthetic";
import { createSyntheticCall } from "../support/synthetic-call";

setupDataDirectory();

const NOW = Date.now();
const random = createSeededRandom("alerts");
const RULE = { metric: "gap_p50", limit: 2000, windowHours: 1, minCalls: 3, tags: [] };

let posts = [];
let statuses: number[] = [];
const mockWebhook = createServer(async (request, response) => {
  posts.push({ method: request.method, type: request.headers["content-type"], body: await json(request) });
  response.writeHead(statuses.shift() ?? 200, { location: "/elsewhere" }).end("ok");
});

beforeEach(async () => {
  [posts, statuses] = [[], []];
  await once(mockWebhook.listen(0, "127.0.0.1"), "listening");
  alertWebhookSetting.set({ url: `http://127.0.0.1:${mockWebhook.address().port}/services/secret` }, null);
});
afterEach(() => once(mockWebhook.close(), "close"));

const addCalls = (count: number, slowerMs: number, values = {}) =>
  Array.from({ length: count }, () =>
    storeSynthetic(createSyntheticCall(random, { exchanges: 3, slowerMs }), { startedAt: NOW, ...values }),
  );

/** Runs `postAlertTask` until no job is queued or running. Retry delays are skipped. */
async function deliverAlerts() {
  const stop = new AbortController();
  const serving = postAlertTask.serve(stop.signal);
  await waitUntil(() => {
    getDatabase().update(jobs).set({ runAt: 0 }).run();
    const remainingJobs = getDatabase().select().from(jobs).all();
    return remainingJobs.every(({ state }) => state !== "queued" && state !== "running");
  });
  stop.abort();
  await serving;
}

const getFiringStates = () => listAlerts().map(({ firingSince }) => firingSince !== null);

describe("an alert", () => {
  it("posts one Slack-format message with a link and no call content", async () => {
    const tags = { agent: "<!channel>" };
    addAlert({ ...RULE, tags: ["agent:<!channel>"] }, null);
    addCalls(3, 3000, { tags, name: "Ada Lovelace" });
    await Promise.all([checkAlerts(NOW), checkAlerts(NOW)]);
    await deliverAlerts();
    addCalls(2, 4000, { tags });
    await checkAlerts(NOW + 60_000);
    await deliverAlerts();

    expect(posts).toEqual([{ method: "POST", type: "application/json", body: { text: expect.any(String) } }]);
    const link = getPublicUrl("/trends?range=24h&amp;show=gap_p50&amp;tag=agent%3A%3C%21channel%3E");
    expect(posts[0].body.text.replace(/is [\d,]+ ms/, "is N ms")).toBe(
      "Response gap p50 (agent: &lt;!channel&gt;) is N ms over the last hour (9 turns in 3 calls). " +
        `It should be at most 2,000 ms. <${link}|Open in Hearsay>`,
    );
    expect(listRecentAlertEvents(5)).toMatchObject([{ delivery: "posted" }]);
  });

  it("fires only when minCalls real calls in the window have the metric", async () => {
    addAlert(RULE, null);
    addCalls(2, 3000);
    addCalls(1, 3000, { origin: "sample" });
    addCalls(1, 3000, { origin: "test" });
    addCalls(1, 3000, { startedAt: NOW - 2 * HOUR_MS });
    storeSynthetic(createSyntheticCall(random, { mono: true }), { startedAt: NOW });
    await checkAlerts(NOW);
    expect(listAlerts()).toMatchObject([{ calls: 2, firingSince: null }]);
    addCalls(1, 3000);
    await checkAlerts(NOW);
    expect(getFiringStates()).toEqual([true]);
  });

  it("fires again only after one hour within its limit", async () => {
    addAlert(RULE, null);
    const states = [];
    for (const [step, slowerMs] of [3000, 0, 3000, 0, 0, 3000].entries()) {
      const startedAt = NOW + step * (HOUR_MS + 1);
      addCalls(3, slowerMs, { startedAt });
      await checkAlerts(startedAt);
      states.push([...getFiringStates(), listRecentAlertEvents(5).length]);
    }
    expect(states.map(String)).toEqual(["true,1", "true,1", "true,1", "true,1", "false,1", "true,2"]);
  });

  it("counts a judge only once that version is calibrated", async () => {
    addAlert({ ...RULE, metric: "judge_text_failed", limit: 0.5 }, null);
    const judged = [{ judge: "text:policy", version: "text-1/a", tally: [1, 1], flags: 1 }];
    for (const id of addCalls(3, 0))
      saveCallMetrics(id, { ...computeCallMetrics(getCallReport(id), getCallLog(id)), judged });
    const session = { name: "Policy", target: { id: "text:policy" }, createdBy: addUser("lead").id };
    const firesAfter = async (version: string, state: string) => {
      const values = { ...session, version, standing: { state } };
      getDatabase().insert(calibrationSessions).values(values).run();
      await checkAlerts(NOW);
      return getFiringStates()[0];
    };
    expect(await firesAfter("text-1/a", "inconclusive")).toBe(false);
    expect(await firesAfter("text-1/b", "calibrated")).toBe(false);
    expect(await firesAfter("text-1/a", "calibrated")).toBe(true);
  });

  it.each([
    [503, 2, { delivery: "posted", error: null }],
    [404, 1, { delivery: "failed", error: expect.stringMatching(/^127\.0\.0\.1:\d+ answered 404\.$/) }],
    [307, 1, { delivery: "failed" }],
  ])("on webhook status %i makes %i delivery attempts", async (status, attemptCount, event) => {
    statuses = [status];
    addAlert(RULE, null);
    addCalls(3, 3000);
    await checkAlerts(NOW);
    await deliverAlerts();
    expect(posts).toHaveLength(attemptCount);
    expect(listRecentAlertEvents(5)).toMatchObject([event]);
  });
});
