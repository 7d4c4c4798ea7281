import { createHmac } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { afterEach, describe, expect, test } from "vitest";
import { getCallFilePath } from "@/lib/features/calls/files";
import { getCallLog } from "@/lib/features/calls/queries/calls";
import { fetchRecordingTask } from "@/lib/features/ingestion/webhooks/fetch-recording";
import { receiveWebhook } from "@/lib/features/ingestion/webhooks/receive";
import { listSourceViews, saveSource, sourceFormSchema } from "@/lib/features/ingestion/webhooks/sources";
import { getConnection, getDatabase } from "@/lib/server/db/client";
import { calls } from "@/lib/server/db/schema/calls";
import { jobs } from "@/lib/server/db/schema/jobs";
import { getDataPath } from "@/lib/shared/paths";
import {
  createElevenLabsEvent,
  createRetellEvent,
  createVapiReport,
  loadCallFixture,
  SECRET,
} from "../importers/platform-logs";
import { startRecordingHost } from "../mocks/recording-host";
import { setupDataDirectory } from "../support/data-directory";

setupDataDirectory();

const KEY = "test-key";
const AUDIO = readFileSync("samples/flu-shot.ogg");
const fixture = loadCallFixture("flu-shot");
const computeMac = (text: string, algorithm = "sha256") => createHmac(algorithm, KEY).update(text);

const SIGNERS = {
  vapi: () => ({ "x-vapi-secret": KEY }),
  retell: (body, now) => ({ "x-retell-signature": `v=${now},d=${computeMac(body + now).digest("hex")}` }),
  elevenlabs: (body, now, _, t = Math.floor(now / 1000)) => ({
    "elevenlabs-signature": `t=${t},v0=${computeMac(`${t}.${body}`).digest("hex")}`,
  }),
  twilio: (body, _, url) => ({
    "x-twilio-signature": computeMac(url + [...new URLSearchParams(body)].sort().flat().join(""), "sha1").digest(
      "base64",
    ),
  }),
};

const hosts = [];
afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

async function startTrackedHost(response: Parameters<typeof startRecordingHost>[0] = () => ({ body: AUDIO })) {
  hosts.push(await startRecordingHost(response));
  return hosts.at(-1);
}

const DEFAULT_FORM = { name: "Source", secret: KEY, apiKey: null, apiUrl: "", hosts: [], callerChannel: null };

/** Creates a source, and returns a function that delivers a webhook to it. */
function createSource(platform: keyof typeof SIGNERS, form = {}) {
  saveSource(sourceFormSchema.parse({ ...DEFAULT_FORM, platform, ...form }));
  const [{ url }] = listSourceViews();
  return (payload, signed = true) => {
    const body = payload instanceof URLSearchParams ? String(payload) : JSON.stringify(payload);
    const headers = SIGNERS[platform](body, Date.now(), url);
    return receiveWebhook(
      url.split("/").at(-1),
      new Request(url, { method: "POST", body, headers: signed ? headers : {} }),
    );
  };
}

const listDeliveries = () => listSourceViews()[0].deliveries;
const listStoredCalls = () => getDatabase().select().from(calls).all();

/** Runs the fetch jobs with no retry delay until no delivery is in the `fetching` state. */
async function runFetchJobs() {
  const controller = new AbortController();
  const serving = fetchRecordingTask.serve(controller.signal);
  const hasPendingFetches = () =>
    getDatabase().update(jobs).set({ runAt: 0 }).run() && listDeliveries().some(({ state }) => state === "fetching");
  await expect.poll(hasPendingFetches, { timeout: 30_000 }).toBe(false);
  controller.abort();
  await serving;
}

function expectOneCallWithAudio(fields) {
  expect(listStoredCalls()).toMatchObject([{ status: "queued", ...fields }]);
  expect(readFileSync(getCallFilePath(listStoredCalls()[0], "audio")).equals(AUDIO)).toBe(true);
}

test.each(Object.keys(SIGNERS))("%s: a bad signature stores nothing", async (platform) => {
  const deliver = createSource(platform);
  const countChanges = () => getConnection().prepare("select total_changes()").pluck().get();
  const before = countChanges();
  await expect(deliver(createVapiReport(fixture), false)).rejects.toMatchObject({ status: 401 });
  expect(countChanges()).toBe(before);
  expect(existsSync(getDataPath("staging"))).toBe(false);
});

test("a source with no secret responds with 401", async () => {
  await expect(createSource("vapi", { secret: null })(createVapiReport(fixture), false)).rejects.toMatchObject({
    status: 401,
  });
});

describe("Vapi", () => {
  test("a repeated report makes one call, stored before its audio is fetched, with none of its secrets", async () => {
    const files = await startTrackedHost();
    const deliver = createSource("vapi", { hosts: [files.url] });
    for (const link of ["a", "b"])
      await deliver(createVapiReport(fixture, { presignedStereoUrl: `${files.url}/${link}` }));
    for (const type of ["status-update", "speech-update"]) await deliver({ message: { type } });
    expect(listStoredCalls()).toMatchObject([{ status: "waiting" }]);
    await runFetchJobs();
    expectOneCallWithAudio({ source: "vapi", externalId: "flu-shot", startedAt: fixture.t0 });
    expect(listDeliveries().map(({ state }) => state)).toEqual(["ignored", "stored", "stored"]);
    expect(getConnection().serialize().includes(SECRET)).toBe(false);
  });

  test("an expired link falls back to the API, whose key is not sent to the redirect target", async () => {
    const files = await startTrackedHost((path) => (path === "/fresh" ? { body: AUDIO } : { status: 403 }));
    const api = await startTrackedHost(() => ({ status: 302, headers: { location: `${files.url}/fresh` } }));
    await createSource("vapi", { hosts: [files.host], apiUrl: api.url, apiKey: "private" })(
      createVapiReport(fixture, { presignedStereoUrl: `${files.url}/expired` }),
    );
    await runFetchJobs();
    expectOneCallWithAudio({});
    expect(api.requests).toMatchObject([
      { path: "/call/flu-shot/stereo-recording", headers: { authorization: "Bearer private" } },
    ]);
    expect(files.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  test("a redirect to a host that is not allowed is not followed", async () => {
    const other = await startTrackedHost();
    const files = await startTrackedHost(() => ({ status: 307, headers: { location: other.url } }));
    await createSource("vapi", { hosts: [files.host] })(createVapiReport(fixture, { presignedStereoUrl: files.url }));
    await runFetchJobs();
    expect(other.requests).toEqual([]);
    expect(listDeliveries()).toMatchObject([
      { state: "failed", message: expect.stringContaining(`${other.host} is not one of`) },
    ]);
  });

  test.each([
    ["redirects more than 5 times", { status: 302, headers: { location: "/again" } }],
    ["larger than the limit", { headers: { "content-length": String(3 * 2 ** 30) }, body: AUDIO }],
  ])("a download fails permanently with the error: %s", async (cause, response) => {
    const files = await startTrackedHost(() => response);
    await createSource("vapi", { hosts: [files.host] })(createVapiReport(fixture, { presignedStereoUrl: files.url }));
    await runFetchJobs();
    expect(listDeliveries()).toMatchObject([{ state: "failed", message: expect.stringContaining(cause) }]);
  });
});

test("Retell: events in any order make one call, whose fetch is retried, and a call that never connected is skipped", async () => {
  const files = await startTrackedHost((_, count) =>
    count < 3 ? { status: count === 1 ? 404 : 503 } : { body: AUDIO },
  );
  const deliver = createSource("retell", { hosts: [files.host], callerChannel: 1 });
  const ended = createRetellEvent(fixture, {
    recording_url: `${files.url}/mix`,
    recording_multi_channel_url: `${files.url}/both`,
  });
  for (const event of ["call_analyzed", "call_ended", "call_started"]) await deliver({ ...ended, event });
  await deliver(
    createRetellEvent(fixture, {
      call_id: "other",
      call_status: "not_connected",
      disconnection_reason: "dial_busy",
      transcript_with_tool_calls: [],
    }),
  );
  await runFetchJobs();
  expectOneCallWithAudio({ source: "retell", alignment: { default_caller_channel: 1 } });
  expect(new Set(files.requests.map(({ path }) => path))).toEqual(new Set(["/both"]));
  expect(listDeliveries()[0]).toMatchObject({ state: "skipped", message: "The call never connected (dial_busy)." });
});

describe("ElevenLabs", () => {
  const transcript = createElevenLabsEvent(fixture);
  const audio = {
    type: "post_call_audio",
    data: { conversation_id: fixture.id, full_audio: AUDIO.toString("base64") },
  };

  test.each([[[transcript, audio, transcript]], [[audio, transcript, audio]]])(
    "audio and transcript events merge into one call in either order",
    async (payloads) => {
      const deliver = createSource("elevenlabs");
      for (const payload of payloads) await deliver(payload);
      expectOneCallWithAudio({ source: "elevenlabs", startedAt: fixture.t0 });
      expect(getCallLog(listStoredCalls()[0].id)?.events).toHaveLength(fixture.steps.length);
    },
  );

  test("with a key, the audio is fetched", async () => {
    const api = await startTrackedHost();
    await createSource("elevenlabs", { apiUrl: api.url, apiKey: "xi" })(transcript);
    await runFetchJobs();
    expectOneCallWithAudio({});
    expect(api.requests).toMatchObject([
      { path: "/v1/convai/conversations/flu-shot/audio", headers: { "xi-api-key": "xi" } },
    ]);
  });

  test("a signed payload that cannot be read is listed with its cause", async () => {
    await expect(
      createSource("elevenlabs")({ ...transcript, data: { ...transcript.data, transcript: 5 } }),
    ).rejects.toThrow("transcript");
    expect(listDeliveries()).toMatchObject([{ state: "failed", message: expect.stringContaining("expected array") }]);
  });
});

test("Twilio: requests two channels, and falls back to one after a 400", async () => {
  const api = await startTrackedHost((path) => (path.endsWith("=2") ? { status: 400 } : { body: AUDIO }));
  const deliver = createSource("twilio", { apiUrl: api.url });
  const path = "/2010-04-01/Accounts/AC1/Recordings/RE1";
  const callback = {
    CallSid: "CA1",
    RecordingSid: "RE1",
    RecordingUrl: api.url + path,
    RecordingStartTime: "Fri, 15 Jan 2027 08:00:00 +0000",
  };
  for (const RecordingStatus of ["completed", "in-progress"])
    await deliver(new URLSearchParams({ ...callback, RecordingStatus }));
  await runFetchJobs();
  await deliver(new URLSearchParams({ ...callback, RecordingStatus: "completed" }));
  expectOneCallWithAudio({ source: "twilio", externalId: "RE1", startedAt: 1_800_000_000_000 });
  const headers = { authorization: `Basic ${btoa(`AC1:${KEY}`)}` };
  expect(api.requests).toMatchObject(
    [2, 1].map((channels) => ({ path: `${path}.wav?RequestedChannels=${channels}`, headers })),
  );
});

test("changing apiUrl requires entering the API key again", () => {
  createSource("vapi", { apiKey: "private" });
  const moved = { ...DEFAULT_FORM, id: listSourceViews()[0].id, platform: "vapi", apiUrl: "https://elsewhere.example" };
  expect(() => saveSource(sourceFormSchema.parse(moved))).toThrow("Enter the key again");
});
