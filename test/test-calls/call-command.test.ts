import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, it, type TestContext } from "vitest";
import { encodeWav } from "@/lib/eval/audio/wav";
import { getDurationMs } from "@/lib/eval/span";
import { readScenario, readScenarioClip, readScenarioSuite } from "@/lib/features/test-calls/live/scenario-files";
import { MOCK_LIVE_API_KEY, startGeminiLiveMock } from "../mocks/gemini-live";
import type { LiveScript } from "../mocks/live-agent";
import { HEARSAY } from "../support/server";
import { loadLines } from "./lines";

const directory = mkdtempSync(join(tmpdir(), "hearsay-call-"));
afterAll(() => rmSync(directory, { recursive: true }));

function writeFixture(name: string, content: string | Uint8Array | object) {
  const plain = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(join(directory, name), plain ? content : JSON.stringify(content));
  return join(directory, name);
}

const lines = await loadLines();
const hello = writeFixture("hello.wav", encodeWav([lines.hello.samples], 16_000));
const spelling = writeFixture("spelling.wav", encodeWav([lines.spelling.samples], 16_000));
writeFixture("hello.txt", Buffer.from(`\ufeff${lines.hello.text}\r\n`, "utf16le"));
writeFixture("spelling.txt", lines.spelling.text);
writeFixture("name.json", { name: "Spelled name", turns: [{ audio: "spelling.wav" }] });
const suite = writeFixture("suite.json", { name: "Names", scenarios: ["name.json"] });

async function startMockAndCli({ onTestFinished }: TestContext, script: LiveScript) {
  const mock = await startGeminiLiveMock(script);
  onTestFinished(mock.close);
  const runCli = (args: string[], key = MOCK_LIVE_API_KEY) =>
    new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
      const env = { ...process.env, GEMINI_API_KEY: key, GOOGLE_GEMINI_BASE_URL: mock.url };
      execFile(process.execPath, [...HEARSAY, ...args], { env }, (error, stdout, stderr) =>
        resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
      );
    });
  return { standIn: mock, hearsay: runCli };
}

describe.concurrent("hearsay call", () => {
  it("writes a call whose measured response gap matches the mock's 800 ms delay", async (context) => {
    const { expect } = context;
    const { hearsay: runCli } = await startMockAndCli(context, {
      delayMs: 800,
      turns: [
        { heard: lines.hello.text, responseSchema: lines.askToSpell },
        { heard: lines.spelling.text, responseSchema: lines.greeting },
      ],
    });
    const outputDirectory = join(directory, "new", "out");
    expect(await runCli(["call", "--say", hello, "--say", spelling, "--out", outputDirectory])).toMatchObject({
      code: 0,
    });
    const log = JSON.parse(readFileSync(join(outputDirectory, "call.json"), "utf8"));
    expect(log.tags.release).toMatch(/^alex-\w{7}$/);
    expect(log.events.filter(({ src }) => src === "reference").map(({ text }) => text)).toEqual([
      lines.hello.text,
      lines.spelling.text,
    ]);

    const report = JSON.parse((await runCli(["eval", outputDirectory, "--layers", "signal", "--json"])).stdout);
    expect(report).toMatchObject({ call_id: log.call_id, health: [], flags: [], overlaps: [] });
    expect(report.response_gaps).toHaveLength(2);
    // A busy machine can only lengthen a gap, so the shorter one is the measurement.
    expect(Math.abs(Math.min(...report.response_gaps.map(getDurationMs)) - 800)).toBeLessThan(100);
  });

  for (const [letters, code] of [
    ["N-A-Y", 1],
    ["M-A-Y", 0],
  ] as const) {
    it(`runs a suite that ${code ? "fails" : "passes"} the gate when M-A-Y is heard as ${letters}`, async (context) => {
      const turns = [{ heard: `Yes, it's spelled ${letters}.`, responseSchema: lines.askToSpell }];
      const { hearsay: runCli } = await startMockAndCli(context, { turns });
      const outputDirectory = join(directory, letters);
      const call = await runCli(["call", "--suite", suite, "--release", "v7", "--out", outputDirectory]);
      context.expect(call.stdout).toContain(join(outputDirectory, "spelled-name.wav"));
      const gate = await runCli(["gate", outputDirectory, "--layers", "signal,words"]);
      context.expect(gate.code, gate.stdout).toBe(code);
      context.expect(gate.stdout.includes("the agent heard")).toBe(code === 1);
    });
  }

  it("exits with 2 for a missing key or an invalid clip, without connecting", async (context) => {
    const { standIn: mock, hearsay: runCli } = await startMockAndCli(context, { turns: [] });
    const outputDirectory = join(directory, "never");
    const buildExpectedError = (stderr: RegExp) => ({
      code: 2,
      stdout: "",
      stderr: context.expect.stringMatching(stderr),
    });
    context
      .expect(await runCli(["call", "--say", hello, "--out", outputDirectory], ""))
      .toEqual(buildExpectedError(/Set GEMINI_API_KEY/));
    context
      .expect(await runCli(["call", "--say", suite, "--out", outputDirectory]))
      .toEqual(buildExpectedError(/suite\.json: /));
    context.expect(mock.connections).toEqual([]);
    context.expect(existsSync(outputDirectory)).toBe(false);
  });

  it("names the file and the error for an invalid scenario, suite or clip", async ({ expect }) => {
    const readScenarioWithTurn = (turn: object) => readScenario(writeFixture("faulty.json", { turns: [turn] }));
    await expect(readScenarioWithTurn({ audio: "gone.wav" })).rejects.toThrow(
      /faulty\.json: .*gone\.wav: There is no such file/,
    );
    await expect(readScenarioWithTurn({ audio: "hello.wav", barge_in: 5 })).rejects.toThrow(/turns\[0\].*"barge_in"/);
    const loose = await readScenarioWithTurn({
      audio: "hello.wav",
      text: null,
      barge_in_ms: "900",
      noise_snr_db: null,
    });
    expect(loose.clips).toMatchObject([{ text: lines.hello.text, barge_in_ms: 900, noise_snr_db: undefined }]);
    await expect(
      readScenarioSuite(writeFixture("twice.json", { scenarios: ["name.json", "name.json"] })),
    ).rejects.toThrow(/Two/);
    await expect(readScenarioClip(writeFixture("hush.wav", encodeWav([new Int16Array(8000)], 8000)))).rejects.toThrow(
      /silent/,
    );
    const long = encodeWav([new Int16Array(8000 * 121).fill(9)], 8000);
    await expect(readScenarioClip(writeFixture("long.wav", long))).rejects.toThrow(/at most 2 minutes/);
  });

  it("reads the louder channel of a stereo clip, resampled to 16 kHz", async ({ expect }) => {
    const channels = [new Int16Array(8000), new Int16Array(8000).fill(500)];
    const { samples } = await readScenarioClip(writeFixture("right.wav", encodeWav(channels, 8000)));
    expect([samples.length, samples[8000]]).toEqual([16_000, 500]);
  });
});
