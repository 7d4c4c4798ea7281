import { afterAll, beforeAll, expect, test } from "vitest";
import { getCallMeasurements, updateCall } from "@/lib/features/calls/queries/calls";
import { alignCall } from "@/lib/features/evaluation/align";
import { getSourceDefaults, sourceAlignmentSetting } from "@/lib/features/evaluation/eval-settings";
import { storeMeasurements } from "@/lib/features/evaluation/store-report";
import { runInTransaction } from "@/lib/server/db/transaction";
import { copySampleData } from "../support/sample-data";
import { TestServer } from "../support/server";

let server: TestServer;
beforeAll(async () => {
  server = await new TestServer({}, await copySampleData()).start();
});
afterAll(() => server.remove());

const getJson = async (path: string) => (await server.api(`/api/v1${path}`)).json();

const postCallerChannel = (ids: unknown[], caller_channel: unknown) =>
  server.api("/api/v1/calls/caller-channel", { method: "POST", body: JSON.stringify({ ids, caller_channel }) });

test("swaps many calls at once, and detects their channels again on request", async () => {
  const ids = ["flu-shot", "clean-refill"].map((name) => server.idOf(name));
  const getCallerChannels = () => Promise.all(ids.map(async (id) => (await server.settled(id)).report.caller_channel));
  expect(await (await postCallerChannel(ids, "swap")).json()).toEqual({ updated: ids.map(String) });
  expect(await getCallerChannels()).toEqual([1, 1]);
  await postCallerChannel(ids.map(String), "auto");
  expect(await getCallerChannels()).toEqual([0, 0]);
});

test("changes no call when one id is unknown", async () => {
  const id = server.idOf("flu-shot");
  expect((await postCallerChannel([id, 999_999], 1)).status).toBe(404);
  expect(await getJson(`/calls/${id}`)).toMatchObject({ status: "done", report: { caller_channel: 0 } });
});

test("excludes a call's flags from the review queue until its roles are confirmed", async () => {
  const id = server.idOf("refill-dose");
  server.inside(() => {
    const measurements = getCallMeasurements(id);
    measurements.signal.health = [{ kind: "unknown-roles", message: "Unclear.", suggestion: { caller_channel: 1 } }];
    storeMeasurements(id, measurements);
  });
  expect((await getJson("/calls?review=unconfirmed-roles")).calls).toMatchObject([
    { id: String(id), roles_unconfirmed: true, open_flags: 0 },
  ]);
  expect((await getJson("/calls?review=clean")).calls.map((call) => call.id)).not.toContain(String(id));

  await postCallerChannel([id], "keep");
  expect(await server.settled(id)).toMatchObject({ roles_unconfirmed: false, open_flags: 1 });
});

test("confident channel detection overrides a source's default", async () => {
  const id = server.idOf("tax-receipt");
  server.inside(() =>
    runInTransaction(() => {
      sourceAlignmentSetting.set({ carrier: { caller_channel: 1 } }, null);
      updateCall(id, { source: "carrier" });
    }),
  );
  await postCallerChannel([id], "auto");
  expect((await server.settled(id)).report).toMatchObject({
    caller_channel: 0,
    health: [{ kind: "swapped-channels", corrected: true }],
  });
});

test("uploads with no named source share no default", () => {
  server.inside(() => {
    sourceAlignmentSetting.set({ upload: { caller_channel: 1 } }, null);
    expect(getSourceDefaults("upload")).toEqual({});
    const id = server.idOf("spelled-name");
    updateCall(id, { source: "upload" });
    expect(() => alignCall(id, { caller_channel: 1 }, "user")).toThrow("no named source");
  });
});
