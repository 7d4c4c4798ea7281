import { copyFileSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { beforeAll, describe, expect, test } from "vitest";
import { POST } from "@/app/api/worker/leases/[lease]/route";
import { measureCall } from "@/lib/eval/evaluate";
import { MEASUREMENTS_VERSION, measurementsSchema, parseStoredMeasurements } from "@/lib/eval/measurements";
import { dropStaleMeasurements, hashParameters, PARAMETER_HASHES } from "@/lib/eval/provenance";
import { reportSchema } from "@/lib/eval/report";
import { DEFAULT_SETTINGS } from "@/lib/eval/settings";
import { WORDS_MODEL } from "@/lib/eval/words/model";
import { getCallMeasurements, saveEvaluation } from "@/lib/features/calls/queries/calls";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import { getLocalWorkerToken } from "@/lib/server/auth/tokens";
import { claimJob, EVALUATE_JOB_KIND, PRIORITY } from "@/lib/server/jobs/queue";
import { createSeededRandom } from "@/lib/stats/random";
import { evaluateSample, type SampleCall } from "../judges/calls";
import { addCall } from "../support/calls";
import { setupDataDirectory } from "../support/data-directory";
import { createSyntheticCall, reportOfSynthetic } from "../support/synthetic-call";

const cloneThroughJson = (value) => JSON.parse(JSON.stringify(value));
const createMeasurements = () => createSyntheticCall(createSeededRandom("measurements")).measurements;

/** Reads a copy of the fixture, since SQLite writes journal files next to a database that it opens. */
function readVersion1Measurements() {
  using directory = mkdtempDisposableSync(join(tmpdir(), "hearsay-test-"));
  const path = join(directory.path, "hearsay.db");
  copyFileSync("test/fixtures/releases/0.1.0/hearsay.db", path);
  const database = new Database(path);
  const json = database.prepare("select measurements from evaluations").pluck().get();
  database.close();
  return JSON.parse(json);
}

describe("parseStoredMeasurements", () => {
  test("accepts version 1 measurements, and the schema declares each of their keys", () => {
    const stored = readVersion1Measurements();
    expect(stored).not.toHaveProperty("version");
    expect(measurementsSchema.parse(stored)).toEqual(stored);
    expect(parseStoredMeasurements(stored, 1)).toEqual(readVersion1Measurements());
  });

  test("preserves unknown keys and key order", () => {
    const stored = { unknown_key: 1, ...readVersion1Measurements() };
    stored.signal.speech.caller[0].unknown_key = 2;
    const json = JSON.stringify(stored);
    expect(JSON.stringify(parseStoredMeasurements(stored, 1))).toBe(json);
  });

  test("accepts the null that JSON stores for a non-finite model output", () => {
    const measurements = readVersion1Measurements();
    measurements.quality.windows[0].ovrl = Number.NaN;
    measurements.words.verdicts = { key: { heard: "", margin: Number.NEGATIVE_INFINITY } };
    expect(parseStoredMeasurements(cloneThroughJson(measurements), 1)).toMatchObject({
      quality: { windows: [{ ovrl: null }] },
      words: { verdicts: { key: { margin: null } } },
    });
  });

  test("names the call and the path of an invalid value", () => {
    const stored = readVersion1Measurements();
    stored.signal.holes.agent = [{ start_ms: 0 }];
    expect(() => parseStoredMeasurements(stored, 7)).toThrow("measurements.signal.holes.agent.0.end_ms of call 7");
  });
});

describe("on the server", () => {
  setupDataDirectory();

  function leaseCall() {
    const { id } = addCall();
    queueEvaluation(id, PRIORITY.api);
    const { lease } = claimJob(EVALUATE_JOB_KIND, "worker");
    const postReport = (report) =>
      POST(
        new Request(`http://localhost/api/worker/leases/${lease}`, {
          method: "POST",
          headers: { authorization: `Bearer ${getLocalWorkerToken()}` },
          body: JSON.stringify(report),
        }),
        { params: Promise.resolve({ lease }) },
      );
    return { id, postReport };
  }

  test("reading measurements of a later version throws, whatever their format", () => {
    const { id } = addCall();
    saveEvaluation(id, { version: MEASUREMENTS_VERSION + 1 }, {});
    expect(() => getCallMeasurements(id)).toThrow(`version ${MEASUREMENTS_VERSION + 1} is from a later release`);
  });

  test.each([
    ["an unknown type", { type: "finished" }, /type/],
    ["no `retry`", { type: "failed", message: "Crashed." }, /retry/],
    ["no signal measurements", { type: "done", measurements: { ...createMeasurements(), signal: null } }, /signal/],
    ["a later version", { type: "done", measurements: { ...createMeasurements(), version: 99 } }, /later release/],
  ])("a worker report with %s gets 400, stores nothing and keeps the lease", async (_name, report, expectedError) => {
    const { id, postReport } = leaseCall();
    const response = await postReport(report);
    expect([response.status, await response.json()]).toEqual([400, { error: expect.stringMatching(expectedError) }]);
    expect(getCallMeasurements(id)).toBeNull();

    expect((await postReport({ type: "done", measurements: createMeasurements() })).status).toBe(200);
    expect(getCallMeasurements(id)).toEqual(createMeasurements());
  });
});

describe("measureCall", () => {
  let call: SampleCall;
  beforeAll(async () => {
    call = await evaluateSample("double-charge");
  });

  test("returns measurements and a report that match their schemas, with no undeclared key", () => {
    const [measurements, report] = cloneThroughJson([call.measurements, call.report]);
    expect(measurementsSchema.parse(measurements)).toEqual(measurements);
    expect(reportSchema.parse(report)).toEqual(report);
  });

  test("records the version and the parameter hashes", () => {
    expect(call.measurements).toMatchObject({ version: 2, parameter_hashes: PARAMETER_HASHES });
    expect(call.report.provenance.parameters).toEqual(PARAMETER_HASHES);
  });

  test.each([
    ["reuses speech when the signal hash is current", PARAMETER_HASHES, true],
    ["measures speech again when the signal hash differs", { ...PARAMETER_HASHES, signal: "other" }, false],
    ["measures speech again when there are no hashes", undefined, false],
  ])("%s", async (_name, parameter_hashes, isReused) => {
    const { speech } = call.measurements.signal;
    const editedSpeech = { ...speech, agent: speech.agent.slice(1) };
    const previous = {
      ...call.measurements,
      parameter_hashes,
      signal: { ...call.measurements.signal, speech: editedSpeech },
    };
    const { signal } = await measureCall({ ...call, alignment: {}, settings: DEFAULT_SETTINGS, layers: [], previous });
    expect(signal.speech).toEqual(isReused ? editedSpeech : speech);
  });
});

describe("dropStaleMeasurements", () => {
  function createPrevious(changedHashes, model = WORDS_MODEL.id) {
    const stored = readVersion1Measurements();
    const parameter_hashes = changedHashes && { ...PARAMETER_HASHES, ...changedHashes };
    return { ...stored, parameter_hashes, words: { ...stored.words, model } };
  }

  test.each(["quality", "words"])("drops only the %s results when that hash differs", (layer) => {
    const previous = createPrevious({ [layer]: "other" });
    expect(dropStaleMeasurements(previous)).toEqual({ ...previous, [layer]: undefined });
  });

  test("drops the local models' results when there are no hashes", () => {
    expect(dropStaleMeasurements(createPrevious(undefined))).toMatchObject({ quality: undefined, words: undefined });
  });

  test.each([undefined, { signal: "other", words: "other" }])(
    "keeps a remote transcript and its channel assignment with hashes %j",
    (changedHashes) => {
      const previous = createPrevious(changedHashes, "deepgram/nova-3");
      previous.signal.caller_channel = 1;
      expect(dropStaleMeasurements(previous)).toMatchObject({ words: previous.words, signal: { caller_channel: 1 } });
    },
  );
});

describe("hashParameters", () => {
  test("is independent of key order", () => {
    expect(hashParameters({ A: 1, B: { x: 1, y: 2 } })).toBe(hashParameters({ B: { y: 2, x: 1 }, A: 1 }));
  });

  test.each([
    [1, 2],
    [{ min: 1 }, { min: 2 }],
    [/a/, /b/],
    [new Set(["a"]), new Set(["b"])],
    [new Map([["a", 1]]), new Map([["a", 2]])],
    [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
  ])("distinguishes %o from %o", (a, b) => {
    expect(hashParameters({ VALUE: a })).not.toBe(hashParameters({ VALUE: b }));
  });
});

test("a report's provenance has the words layer's quantization, and no hashes for version 1", () => {
  const measurements = readVersion1Measurements();
  measurements.words.quantization = "int8";
  const report = cloneThroughJson(reportOfSynthetic({ measurements, log: null }));
  expect(reportSchema.parse(report)).toEqual(report);
  expect(report.provenance.quantization).toBe("int8");
  expect(report.provenance).not.toHaveProperty("parameters");
});
