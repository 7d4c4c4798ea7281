import { EventEmitter } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { createRequestPrioritizer, MAX_IMPORT_DELAY_MS } from "@/lib/server/http/request-prioritizer";

afterEach(() => vi.useRealTimers());

const PAGE = { method: "GET", url: "/api/calls/1/audio", headers: { cookie: "session" } };
const IMPORT = { method: "POST", url: "/api/v1/calls", headers: {} };
const WORKER = { method: "POST", url: "/api/worker/claim", headers: {} };

test("delays an import only for earlier in-flight page requests, and for at most MAX_IMPORT_DELAY_MS", async () => {
  vi.useFakeTimers();
  const waitForPriority = createRequestPrioritizer();
  async function sendRequest(request) {
    const response = Object.assign(new EventEmitter(), { started: false });
    void Promise.resolve(waitForPriority(request, response)).then(() => Object.assign(response, { started: true }));
    await vi.advanceTimersByTimeAsync(0);
    return response;
  }
  expect([(await sendRequest(WORKER)).started, (await sendRequest(IMPORT)).started]).toEqual([true, true]);

  const [page, first, pausedPlayer] = [await sendRequest(PAGE), await sendRequest(IMPORT), await sendRequest(PAGE)];
  const [second, worker] = [await sendRequest(IMPORT), await sendRequest(WORKER)];
  expect([page, pausedPlayer, worker, first].map(({ started }) => started)).toEqual([true, true, true, false]);
  page.emit("close");
  await vi.advanceTimersByTimeAsync(0);
  expect([first.started, second.started]).toEqual([true, false]);
  await vi.advanceTimersByTimeAsync(MAX_IMPORT_DELAY_MS);
  expect(second.started).toBe(true);
});
