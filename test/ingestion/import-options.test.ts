import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { saveSourceSettings } from "@/lib/features/ingestion/uploads/source-settings";
import { HEARSAY, TestServer } from "../support/server";

let server: TestServer;
beforeAll(async () => {
  server = await new TestServer({ args: ["--workers", "0"] }).start();
  const settings = {
    mapping: { speakers: { tern: "caller", gull: "agent" } },
    language: "es",
    agentTextOrigin: "transcribed",
  } as const;
  server.inside(() => saveSourceSettings({ source: "harbor", ...settings }, { id: null } as never));
});
afterAll(() => server.remove());

const UNMAPPED = "Gull: Buenos días.\nTern: Hola.\nGull: Dígame.\nTern: Un paquete.";
const createTranscript = (id: string) => `Call ID: ${id}\n\nAgent: Good morning.\nCaller: Hello.`;
const getJson = async (path: string) => (await server.api(`/api/v1${path}`)).json();

/** With no worker nothing is decoded, so any bytes serve as a recording. */
async function addCall(audio: string, fields: Record<string, string>) {
  const body = new FormData();
  body.set("audio", new File([`RIFF ${audio}`], "call.wav"));
  for (const [field, value] of Object.entries(fields)) body.set(field, value);
  return (await server.api("/api/v1/calls", { method: "POST", body })).json();
}

async function importFiles(files: Record<string, string>, ...args: string[]) {
  const directory = mkdtempSync(join(server.data, "import-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  const command = [...HEARSAY, "import", directory, "--url", server.url, "--token", server.token, ...args];
  return (await promisify(execFile)(process.execPath, command)).stdout;
}

test.each([{ log: createTranscript("01") }, { metadata: '{"call_id": "01"}' }])(
  "without a source, recordings that share the id in %j are separate calls",
  async (fields) => {
    const [field] = Object.keys(fields);
    const first = await addCall(`${field} north`, fields);
    expect(await addCall(`${field} south`, fields)).toMatchObject({ created: true });
    expect(await addCall(`${field} north`, fields)).toEqual({ id: first.id, created: false });
    expect(await getJson(`/calls/${first.id}`)).toMatchObject({ name: "01" });
  },
);

test("within a named source, a transcript's id identifies the call", async () => {
  const { id } = await addCall("wav encoding", { log: createTranscript("02"), source: "dock" });
  expect(await addCall("mp3 encoding", { log: createTranscript("02"), source: "dock" })).toEqual({
    id,
    created: false,
  });
});

test.each([
  ["a plain transcript", createTranscript("03"), "pier"],
  ["a native log", '{"call_id": "n1", "events": []}', "pier"],
])("naming a source does not duplicate a call with %s", async (name, log, source) => {
  const { id } = await addCall(name, { log });
  expect(await addCall(name, { log, source: "pier" })).toEqual({ id, created: false });
  expect(await addCall(name, { log })).toEqual({ id, created: false });
  expect(await getJson(`/calls/${id}`)).toMatchObject({ source });
});

test("a source's saved settings apply to its calls only, and form fields override them", async () => {
  const saved = await addCall("saved", { log: UNMAPPED, source: "harbor" });
  const log = await getJson(`/calls/${saved.id}/log`);
  expect(log).toMatchObject({ language: "es", agent_text_origin: "transcribed" });
  expect(log.events.map(({ ch }) => ch)).toEqual(["agent", "caller", "agent", "caller"]);

  const mapping = '{"speakers": {"Gull": "caller", "Tern": "agent"}}';
  const overridden = await addCall("overridden", { log: UNMAPPED, source: "harbor", mapping, language: "ca" });
  expect(await getJson(`/calls/${overridden.id}/log`)).toMatchObject({
    language: "ca",
    events: [{ ch: "caller" }, {}, {}, {}],
  });

  const unnamed = await addCall("unnamed", { log: createTranscript("04") });
  expect((await getJson(`/calls/${unnamed.id}/log`)).language).toBeUndefined();
});

test("hearsay import applies the source's mapping, and keeps calls with equal header ids apart", async () => {
  const files = { "recording-5.wav": "RIFF five", "transcript-05.txt": UNMAPPED };
  expect(await importFiles(files, "--source", "harbor", "--tag", "batch=five")).toBe(
    "1 call added, 0 already there.\n",
  );
  const [call] = (await getJson("/calls?tag=batch:five")).calls;
  expect(call.source).toBe("harbor");
  expect(await getJson(`/calls/${call.id}/log`)).toMatchObject({
    language: "es",
    events: [{ ch: "agent" }, {}, {}, {}],
  });

  const filesWithSameId = {
    "a.wav": "RIFF a",
    "a.txt": createTranscript("06"),
    "b.wav": "RIFF b",
    "b.txt": createTranscript("06"),
  };
  expect(await importFiles(filesWithSameId)).toBe("2 calls added, 0 already there.\n");
  expect(await importFiles(filesWithSameId)).toBe("0 calls added, 2 already there.\n");
});
