import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { OPERATIONS } from "@/lib/features/public-api/openapi";
import { createToken } from "@/lib/server/auth/tokens";
import { LOG_WRITERS, loadCallFixture } from "../importers/platform-logs";
import { createZip } from "../importers/zip";
import { copySampleData } from "../support/sample-data";
import { HEARSAY, TestServer } from "../support/server";

let server: TestServer;
beforeAll(async () => {
  server = await new TestServer({ args: ["--workers", "0"] }, await copySampleData()).start();
});
afterAll(() => server.remove());

/** Calls operation `name`, and validates a successful response against its OpenAPI schema. */
async function callOperation(
  name: keyof typeof OPERATIONS,
  { id = "", query = "", json = undefined, form = undefined } = {},
) {
  const { method, path, responseSchema } = OPERATIONS[name];
  const body = form ? new FormData() : JSON.stringify(json);
  for (const [field, value] of form ? Object.entries(form) : []) body.append(field, value);
  const response = await server.api(`/api/v1${path.replace("{id}", id)}?${query}`, {
    method: method.toUpperCase(),
    body,
  });
  const responseBody = await response.json();
  if (response.ok) responseSchema.parse(responseBody);
  return { http: response.status, ...responseBody };
}

const uploadCall = (form) => callOperation("addCall", { form });
const createFile = (content, name = "call.wav") => new File([content], name);
// Without a worker nothing is decoded, so arbitrary bytes are a sufficient recording.
const createAudioFile = (bytes: string) => createFile(`RIFF ${bytes}`);
const createLogFile = (fields) =>
  createFile(JSON.stringify({ events: [{ src: "stt_live", text: "hello" }], ...fields }), "log.json");

describe("call deduplication", () => {
  test("matches by audio hash, regardless of file name", async () => {
    const first = await uploadCall({ audio: createAudioFile("one") });
    expect(await uploadCall({ audio: createFile("RIFF one", "renamed.wav") })).toEqual({
      http: 200,
      id: first.id,
      created: false,
    });
    expect((await uploadCall({ audio: createAudioFile("two") })).id).not.toBe(first.id);
  });

  test("matches by source and call id, so a log can precede its audio", async () => {
    const { id } = await uploadCall({ log: createFile(LOG_WRITERS.vapi.write(loadCallFixture("flu-shot"))) });
    expect(await callOperation("getCall", { id })).toMatchObject({ status: "waiting", source: "vapi", report: null });
    expect((await uploadCall({ audio: createAudioFile("late"), source: "vapi", call_id: "flu-shot" })).id).toBe(id);
    expect(await callOperation("getCall", { id })).toMatchObject({ status: "queued", tags: { agent: "refills" } });
    expect((await uploadCall({ log: createFile(LOG_WRITERS.retell.write(loadCallFixture("flu-shot"))) })).id).not.toBe(
      id,
    );
  });

  test("takes the request's source in place of a platform log's", async () => {
    const { id } = await uploadCall({
      log: createFile(LOG_WRITERS.vapi.write(loadCallFixture("tax-receipt"))),
      source: "clinic",
    });
    expect(await callOperation("getCall", { id })).toMatchObject({ source: "clinic", call_id: "tax-receipt" });
  });

  test("attaches a later log and reference without overwriting explicit tags", async () => {
    const { id } = await uploadCall({
      audio: createAudioFile("early"),
      tags: '{"release":"mine"}',
      started_at: "2027-01-15 08:00",
    });
    await callOperation("addToCall", { id, form: { reference: "hullo" } });
    await callOperation("addToCall", {
      id,
      form: { log: createLogFile({ call_id: "after", tags: { release: "theirs", agent: "a" } }) },
    });
    expect(await callOperation("getCall", { id })).toMatchObject({
      call_id: "after",
      started_at: "2027-01-15T08:00:00.000Z",
      tags: { release: "mine", agent: "a" },
    });
    expect((await callOperation("getLog", { id })).events.map(({ src }) => src)).toEqual(["stt_live", "reference"]);
    expect(await callOperation("addToCall", { id, form: { audio: createAudioFile("another") } })).toMatchObject({
      http: 409,
    });
  });

  test("merges a log and a recording that were stored as separate calls", async () => {
    const log = createLogFile({ call_id: "apart" });
    const [waiting, recording] = [await uploadCall({ log }), await uploadCall({ audio: createAudioFile("apart") })];
    expect((await uploadCall({ log, audio: createAudioFile("apart") })).id).toBe(recording.id);
    expect((await callOperation("getCall", { id: waiting.id })).http).toBe(404);
  });

  test("creates one call for concurrent duplicate uploads, including a zip", async () => {
    const zip = createFile(await createZip({ "x.wav": "RIFF racing" }), "x.zip");
    const responses = await Promise.all(
      [zip, ...Array(5).fill(createAudioFile("racing"))].map((one) => uploadCall({ audio: one })),
    );
    expect(new Set(responses.map(({ id }) => id)).size).toBe(1);
  });
});

test("skips a call that never connected and returns the reason", async () => {
  const log = createFile(
    JSON.stringify({ call_id: "c", call_status: "not_connected", disconnection_reason: "dial_busy" }),
  );
  expect(await uploadCall({ log })).toMatchObject({
    http: 200,
    id: null,
    skipped: expect.stringContaining("dial_busy"),
  });
});

test.each([
  [{}, 400, "Send a recording"],
  [{ audio: createFile("") }, 400, "empty"],
  [{ audio: "text" }, 400, "as a file"],
  [{ recording: createAudioFile("x") }, 400, 'not "recording"'],
  [{ caller_audio: createAudioFile("x") }, 400, "both"],
  [{ audio: createAudioFile("x"), log: createFile("{", "bad.json") }, 400, "bad.json: It is not valid JSON"],
  [{ audio: createAudioFile("x"), tags: "release=1" }, 400, "tags"],
  [{ log: createLogFile({}) }, 400, "names no call id"],
  [{ audio: createAudioFile("x"), log: createFile(Buffer.alloc(51 * 2 ** 20)) }, 413, "50 MB"],
])("rejects an invalid upload and leaves no call or staged file (%#)", async (form, http, cause) => {
  const before = (await callOperation("getCalls")).total;
  expect(await uploadCall(form)).toEqual({ http, error: expect.stringContaining(cause) });
  expect((await callOperation("getCalls")).total).toBe(before);
  expect(readdirSync(join(server.data, "staging"))).toEqual([]);
});

test("rejects a non-multipart or truncated body", async () => {
  const post = (type: string, body: string) =>
    server.api("/api/v1/calls", { method: "POST", body, headers: { "content-type": type } });
  expect((await post("application/json", "{}")).status).toBe(415);
  const truncatedResponse = await post(
    "multipart/form-data; boundary=b",
    '--b\r\nContent-Disposition: form-data; name="audio"; filename="a"\r\n\r\nRIFF',
  );
  expect(await truncatedResponse.json()).toEqual({ error: expect.stringContaining("cut short") });
  expect(readdirSync(join(server.data, "staging"))).toEqual([]);
});

test("filters, paginates, edits and deletes calls", async () => {
  const query =
    "origin=sample&tag=agent:refills&tag=release:v1.5&from=2026-12-15T17:00:00+01:00&to=2026-12-16&kind=misheard-entity";
  expect(await callOperation("getCalls", { query })).toMatchObject({
    total: 1,
    calls: [{ name: "refill-dose", open_flags: 1 }],
  });
  expect((await callOperation("getCalls", { query: "origin=sample&limit=5&page=3" })).calls).toHaveLength(2);
  expect(await callOperation("getCalls", { query: "staus=done" })).toMatchObject({
    http: 400,
    error: expect.stringContaining("staus"),
  });

  const id = String(server.idOf("tax-receipt"));
  expect((await callOperation("patchCall", { id, json: { tags: { agent: "", team: "night" } } })).tags).toEqual({
    release: expect.any(String),
    condition: expect.any(String),
    team: "night",
  });
  expect(
    await server.api(`/api/v1/calls/${id}/audio`, { headers: { range: "bytes=0-3" } }).then((part) => part.text()),
  ).toBe("RIFF");
  expect(await callOperation("deleteCall", { id })).toEqual({ http: 200, deleted: true });
  expect((await callOperation("getCall", { id })).http).toBe(404);
  expect((await callOperation("getCall", { id: "nonsense" })).http).toBe(404);
});

test("lists, labels and reopens flags, and keeps the label history", async () => {
  const call = server.idOf("refill-dose");
  const { report } = await callOperation("getCall", { id: String(call) });
  const { flags } = await callOperation("getFlags", { query: `call=${call}&verdict=open` });
  expect(flags).toMatchObject(report.flags.map(({ kind, start_ms }) => ({ kind, start_ms })));

  const { id } = flags[0];
  expect(await callOperation("addLabel", { id, json: { verdict: "confirmed", rater: "Ann" } })).toMatchObject({
    verdict: "confirmed",
  });
  expect((await callOperation("getFlags", { query: "verdict=confirmed" })).flags).toMatchObject([{ id }]);
  await callOperation("addLabel", { id, json: { verdict: null } });
  const first = await callOperation("getLabels", { query: "limit=1" });
  expect(first.labels).toMatchObject([{ flag: id, verdict: "confirmed", rater: "Ann" }]);
  expect(await callOperation("getLabels", { query: `after=${first.next}` })).toMatchObject({
    labels: [{ verdict: null, rater: "Tests" }],
    next: null,
  });
});

test.each(Object.entries(OPERATIONS))(
  "%s returns 401 for an invalid token and 403 without its scope",
  async (_, { method, path, scope }) => {
    const others = ["read", "write", "delete", "worker"].filter((name) => name !== scope);
    const tokenWithoutScope = server.inside(() => createToken({ name: "Lacking", scopes: others }, null));
    const fetchStatus = async (token: string) =>
      (
        await server.api(`/api/v1${path.replace("{id}", "1")}`, {
          method: method.toUpperCase(),
          headers: { authorization: `Bearer ${token}` },
        })
      ).status;
    expect([await fetchStatus("hs_wrong"), await fetchStatus(tokenWithoutScope)]).toEqual([401, 403]);
  },
);

test("publishes a valid OpenAPI document and the documented call log schema", async () => {
  const fetchDocument = async (name: string) => (await fetch(`${server.url}/api/v1/${name}`)).json();
  expect(await new Validator().validate(await fetchDocument("openapi.json"))).toEqual({ valid: true });
  const schema = await fetchDocument("call-log.schema.json");
  expect(JSON.parse(readFileSync("docs/call-log.schema.json", "utf8"))).toEqual(schema);
  const validator = z.fromJSONSchema(schema);
  expect(validator.safeParse(JSON.parse(readFileSync("samples/refill-dose.json", "utf8"))).success).toBe(true);
  expect(validator.safeParse({ events: [{ src: "tool" }] }).success).toBe(false);
});

test("hearsay import uploads a directory, reports invalid files and skips existing calls", async () => {
  const directory = join(server.data, "to-import");
  mkdirSync(directory);
  const writeFiles = (files) =>
    Object.entries(files).map(([name, content]) => writeFileSync(join(directory, name), content));
  const runImport = (...args: string[]) =>
    promisify(execFile)(process.execPath, [
      ...HEARSAY,
      "import",
      directory,
      "--url",
      server.url,
      "--token",
      server.token,
      ...args,
    ]).catch((error) => error);

  writeFiles({ "a.1.wav": "RIFF a", "b.caller.wav": "RIFF b1", "b.agent.wav": "RIFF b2" });
  expect((await runImport("--tag", "batch=old")).stdout).toBe("2 calls added, 0 already there.\n");

  copyFileSync("samples/flu-shot.ogg", join(directory, "c.ogg"));
  writeFiles({
    "a.1.txt": "USER: hello",
    "empty.wav": "",
    "c.json": LOG_WRITERS.elevenlabs.write(loadCallFixture("flu-shot")),
  });
  expect(await runImport("--tag", "batch=old")).toMatchObject({
    code: 2,
    stdout: "1 call added, 2 already there.\n",
    stderr: expect.stringContaining("empty.wav: The recording is empty"),
  });
  const { calls } = await callOperation("getCalls", { query: "tag=batch:old&sort=name&order=asc" });
  expect(calls).toMatchObject([{ name: "a.1" }, { name: "b" }, { source: "elevenlabs" }]);
  expect((await callOperation("getLog", { id: calls[0].id })).events).toHaveLength(1);

  expect(await runImport("--token", "hs_wrong")).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("valid API token"),
  });
});
