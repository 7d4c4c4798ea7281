import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { decodeRecording } from "@/lib/eval/audio/decode";
import { encodeWav } from "@/lib/eval/audio/wav";
import truth from "../fixtures/sample-truth.json" with { type: "json" };
import { startJudgeMock } from "../mocks/judge-models";
import { getSamplePaths } from "../support/server";
import { runGateCommand, setupTemporaryDirectory } from "./run-gate";

const { path, write } = setupTemporaryDirectory();
const [ROUTINE, SLOW] = [getSamplePaths("flu-shot").audio, getSamplePaths("inhaler-stock").audio];
const parseOutcomes = (stdout: string) =>
  Object.fromEntries(JSON.parse(stdout).checks.map(({ name, outcome }) => [name, outcome]));

/** Encodes the sample `name` with each response gap lengthened by `delayMs`, by repeating the gap's middle. */
async function createDelayedWav(name: string, delayMs: number) {
  const { channels, sampleRate } = await decodeRecording({ path: getSamplePaths(name).audio });
  const { lines } = truth[name];
  const gapMidpoints = lines.flatMap((line, index) => {
    const before = lines[index - 1];
    const isResponse = line.ch === "agent" && before?.ch === "caller" && line.start_ms - before.end_ms > 400;
    return isResponse ? (before.end_ms + line.start_ms) / 2 : [];
  });
  const toSampleIndex = (ms: number) => Math.round((ms * sampleRate) / 1000);
  const delayedChannels = channels.map(({ samples }) => {
    const starts = [0, ...gapMidpoints.map((ms) => toSampleIndex(ms - delayMs / 2))];
    const ends = [...gapMidpoints.map((ms) => toSampleIndex(ms + delayMs / 2)), samples.length];
    return Int16Array.from(starts.flatMap((start, chunkIndex) => [...samples.subarray(start, ends[chunkIndex])]));
  });
  return encodeWav(delayedChannels, sampleRate);
}

describe("limits", () => {
  it("report passes and failures as a table and as JUnit XML", async () => {
    const config = write("limits.yaml", "limits:\n  gap_p50: 2.5 s\n  gap_p95: 3000\nfail_on: [slow-response]\n");
    const passed = await runGateCommand([ROUTINE, "--config", config]);
    expect(passed).toMatchObject({ code: 0, stdout: expect.stringContaining("Passed: 0 of 3 checks failed") });

    const { code, stdout } = await runGateCommand([
      ROUTINE,
      SLOW,
      "--config",
      config,
      "--junit",
      path("reports/gate.xml"),
    ]);
    expect(stdout).toMatch(/^pass +Response gap p50 +[\d,]+ ms +at most 2,500 ms$/m);
    expect(stdout).toMatch(/^FAIL +Response gap p95 +[34],\d{3} ms +at most 3,000 ms$/m);
    expect(stdout).toContain("inhaler-stock: 1 slow-response flag");
    expect(code).toBe(1);
    const xml = readFileSync(path("reports/gate.xml"), "utf8");
    expect(xml).toContain('<testsuites name="hearsay gate" tests="3" failures="2" skipped="0">');
    expect(xml).toMatch(/<testcase classname="hearsay.limits" name="Response gap p95">\s*<failure message="Found /);
  });

  it("fail with a reason for a metric that was not measured", async () => {
    const config = write("unmeasured.json", '{ "limits": { "wer": "90%", "dnsmos_agent": 1.1 } }');
    const { code, stdout } = await runGateCommand([ROUTINE, "--config", config, "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({
      passed: false,
      checks: [
        { name: "True WER", outcome: "fail", value: null, reasons: [expect.stringContaining("reference transcript")] },
        { name: "Agent DNSMOS", outcome: "fail", value: null, reasons: [expect.stringContaining("quality layer")] },
      ],
    });
    expect(code).toBe(1);
  });

  it.each([
    ["limit:\n  gap_p95: 3000", /limit/],
    ["limits:\n  gap_p59: 3000", /gap_p59/],
    ["limits:\n  gap_p95: 10%", /limits\.gap_p95: "10%" is no limit/],
    ["limits:\n  wer: 10", /limits\.wer: .*under 100%/],
    ["limits: [", /bad\.yaml/],
  ])("reject the invalid config %j with exit code 2", async (text, cause) => {
    const run = await runGateCommand([ROUTINE, "--config", write("bad.yaml", text)]);
    expect(run).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(cause) });
  });

  it("exit with code 2 and a failed check when a recording is unreadable", async () => {
    const broken = write("broken.wav", "not audio");
    const { code, stdout } = await runGateCommand([ROUTINE, broken, "--fail-on", "echo", "--json"]);
    expect(parseOutcomes(stdout)).toEqual({ "Every file could be used": "fail", "Echo flags": "pass" });
    expect(code).toBe(2);
  });
});

describe("a baseline", () => {
  it("fails an injected 300 ms delay and passes a 20 ms delay", async () => {
    for (const name of ["flu-shot", "tax-receipt", "refill-dose", "spelled-name"]) {
      for (const delayMs of [0, 20, 300]) write(`later-${delayMs}/${name}.wav`, await createDelayedWav(name, delayMs));
    }
    const baseline = path("baseline.json");
    expect((await runGateCommand([path("later-0"), "--save-baseline", baseline])).code).toBe(0);
    expect((await runGateCommand([path("later-20"), "--baseline", baseline])).code).toBe(0);

    write("later-300/hearsay-gate.yaml", "baseline: ../baseline.json");
    const { code, stdout } = await runGateCommand([path("later-300")]);
    expect(stdout).toMatch(/^FAIL +Response gap p50 .*\(\+(29|30)\d ms, worse\)/m);
    expect(code).toBe(1);
  });

  it("is not saved from a run that failed, and must exist to be used", async () => {
    expect((await runGateCommand([SLOW, "--fail-on", "slow-response", "--save-baseline", path("no.json")])).code).toBe(
      1,
    );
    expect(existsSync(path("no.json"))).toBe(false);
    expect((await runGateCommand([SLOW, "--baseline", path("no.json")])).code).toBe(2);
  });
});

it("counts a judge only if calibrated_judges lists its version", async (context) => {
  const mockJudges = await startJudgeMock();
  context.onTestFinished(() => mockJudges.close());
  const runWithJudges = (config: object) =>
    runGateCommand(
      [
        ...[getSamplePaths("double-charge").audio, "--config", write("judged.json", JSON.stringify(config)), "--json"],
        ...["--layers", "signal,judges", "--reference", getSamplePaths("tax-receipt").audio],
      ],
      { GEMINI_API_KEY: "key", GOOGLE_GEMINI_BASE_URL: mockJudges.url },
    ).then(({ stdout }) => JSON.parse(stdout));

  const uncalibrated = await runWithJudges({ fail_on: ["delivery"] });
  expect(uncalibrated.checks[0].reasons).toEqual([expect.stringContaining("delivery was not measured")]);
  const version = /pairwise:distortion \((.+?)\)/.exec(uncalibrated.notes.join())?.[1];
  const calibrated = await runWithJudges({
    fail_on: ["delivery"],
    calibrated_judges: [{ judge: "pairwise:distortion", version }],
  });
  expect(calibrated).toMatchObject({ checks: [{ reasons: ["double-charge: 1 delivery flag"] }], notes: [] });
});
