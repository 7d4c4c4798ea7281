import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  LEASE_TIMEOUT_MS,
  OfflineQueue,
  type OfflineQueueOptions,
  RETRY_INTERVAL_MS,
} from "@/components/ui/offline-queue";
import { assertAuthor } from "@/lib/features/review/label";

const LATENCY_MS = 20;

class MemoryStorage {
  readonly values = new Map<string, string>();
  get length() {
    return this.values.size;
  }
  key = (index: number) => [...this.values.keys()].reverse()[index] ?? null;
  getItem = (key: string) => this.values.get(key) ?? null;
  setItem = (key: string, value: string) => void this.values.set(key, value);
  removeItem = (key: string) => void this.values.delete(key);
}

let received: string[];
let isOnline: boolean;

beforeEach(() => {
  vi.useFakeTimers();
  const storages = { localStorage: new MemoryStorage(), sessionStorage: new MemoryStorage() };
  vi.stubGlobal("window", Object.assign(new EventTarget(), storages));
  vi.stubGlobal("localStorage", storages.localStorage);
  received = [];
  isOnline = true;
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const advanceTime = (durationMs = 1000) => vi.advanceTimersByTimeAsync(durationMs);

async function sendToServer(write: string, latencyMs = LATENCY_MS) {
  await new Promise((resolve) => setTimeout(resolve, latencyMs));
  if (!isOnline) throw new Error("offline");
  received.push(write);
}

/** Each instance represents one tab. */
function createQueue(options: Partial<OfflineQueueOptions<string>> = {}) {
  return new OfflineQueue<string>({ name: "test", userId: "ann", send: (write) => sendToServer(write), ...options });
}

test("sends writes in order, calls onDrained once and leaves storage empty", async () => {
  const onDrained = vi.fn();
  const queue = createQueue({ onDrained });
  const writes = Array.from({ length: 12 }, (_, index) => `write ${index}`);
  for (const write of writes) queue.add(write);
  expect(queue.getStatus().pendingCount).toBe(12);
  await advanceTime();
  expect(received).toEqual(writes);
  expect(onDrained).toHaveBeenCalledOnce();
  expect(localStorage.length).toBe(0);
});

test("keeps failed writes, reports the error and retries after RETRY_INTERVAL_MS", async () => {
  const queue = createQueue();
  queue.start();
  isOnline = false;
  queue.add("a");
  queue.add("b");
  await advanceTime();
  expect(queue.getStatus()).toEqual({ pendingCount: 2, error: "offline" });
  isOnline = true;
  await advanceTime(RETRY_INTERVAL_MS);
  expect(received).toEqual(["a", "b"]);
  expect(queue.getStatus()).toEqual({ pendingCount: 0 });
});

test("keeps the order when the clock is set back", () => {
  const queue = createQueue();
  queue.add("a");
  vi.setSystemTime(Date.now() - 3_600_000);
  queue.add("b");
  expect(queue.listWrites()).toEqual(["a", "b"]);
});

test("sends a closed tab's writes only from a queue with the same name and userId", async () => {
  isOnline = false;
  createQueue().add("a");
  await advanceTime();
  isOnline = true;
  for (const options of [{ userId: "bo" }, { userId: "an" }, { name: "tes" }]) createQueue(options).start();
  await advanceTime();
  expect(received).toEqual([]);
  createQueue().start();
  await advanceTime();
  expect(received).toEqual(["a"]);
});

test("sends interleaved writes from two tabs once each, in order", async () => {
  const onDrained = vi.fn();
  const tabs = [createQueue(), createQueue({ onDrained })];
  const writes = [..."abcdef"];
  for (const [index, write] of writes.entries()) tabs[index % 2].add(write);
  await advanceTime();
  expect(received).toEqual(writes);
  expect(tabs.map((tab) => tab.getStatus().pendingCount)).toEqual([0, 0]);
  expect(onDrained).toHaveBeenCalledOnce();
});

test("sends once when two tabs write their leases before either is visible to the other", async () => {
  isOnline = false;
  createQueue().add("a");
  await advanceTime();
  isOnline = true;
  const { setItem } = localStorage;
  const delayedWrite = vi.spyOn(localStorage, "setItem").mockImplementation((key, value) => {
    setTimeout(setItem, 10, key, value);
  });
  for (const tab of [createQueue(), createQueue()]) void tab.flush();
  delayedWrite.mockRestore();
  await advanceTime(RETRY_INTERVAL_MS);
  expect(received).toEqual(["a"]);
});

test("renews the lease during a request that outlasts LEASE_TIMEOUT_MS", async () => {
  createQueue({ send: (write) => sendToServer(write, 2 * LEASE_TIMEOUT_MS) }).add("a");
  createQueue().start();
  await advanceTime(3 * LEASE_TIMEOUT_MS);
  expect(received).toEqual(["a"]);
});

test("takes over a crashed tab's write after LEASE_TIMEOUT_MS", async () => {
  createQueue({ send: () => new Promise(() => {}) }).add("a");
  vi.clearAllTimers();
  createQueue().start();
  await advanceTime(LEASE_TIMEOUT_MS - 1000);
  expect(received).toEqual([]);
  await advanceTime(2000);
  expect(received).toEqual(["a"]);
  expect(localStorage.length).toBe(0);
});

test("releases the lease on pagehide, so a reloaded page sends at once", async () => {
  createQueue({ send: () => new Promise(() => {}) }).add("a");
  window.dispatchEvent(new Event("pagehide"));
  createQueue().start();
  await advanceTime();
  expect(received).toEqual(["a"]);
});

test("drops superseded writes, and keeps one that supersedes the write in flight", async () => {
  const queue = createQueue({ supersedes: (write, earlier) => write[0] === earlier[0] });
  for (const write of ["a1", "b1", "b2", "a2"]) queue.add(write);
  expect(queue.listWrites()).toEqual(["b2", "a2"]);
  await advanceTime();
  expect(received).toEqual(["a1", "b2", "a2"]);
});

test("stops sending when send clears the queue", async () => {
  const send = vi.fn(async (write: string, queue: OfflineQueue<string>) => {
    await sendToServer(write);
    queue.clear();
  });
  const queue = createQueue({ send });
  queue.add("a");
  queue.add("b");
  await advanceTime();
  expect(send).toHaveBeenCalledOnce();
  expect(queue.getStatus()).toEqual({ pendingCount: 0 });
});

test.each(["localStorage", "sessionStorage"] as const)(
  "sends an earlier release's writes from %s before new ones",
  async (storage) => {
    window[storage].setItem("old", JSON.stringify(["a", "b"]));
    createQueue({ legacy: { storage, key: "old" } }).add("c");
    await advanceTime();
    expect(received).toEqual(["a", "b", "c"]);
    expect(window[storage].getItem("old")).toBeNull();
  },
);

test("the server rejects a write with 401 when its authorId is not the signed-in user", () => {
  expect(() => assertAuthor("ann", "bo")).toThrow(expect.objectContaining({ status: 401 }));
  for (const authorId of ["bo", undefined]) expect(() => assertAuthor(authorId, "bo")).not.toThrow();
});
