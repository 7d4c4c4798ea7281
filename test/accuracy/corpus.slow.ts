import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, test } from "vitest";
import { HEARSAY } from "../support/server";

const sharedDirectory = process.env.HEARSAY_SHARED;
if (!sharedDirectory) throw new Error("Set HEARSAY_SHARED to the directory that holds corpus/ and tools/.");
const outputDirectory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
afterAll(() => rmSync(outputDirectory, { recursive: true }));

const runNode = (...args: string[]) =>
  promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28, env: { ...process.env, HEARSAY_THREADS: "1" } });

async function evaluateCorpus(name: string) {
  const { stdout } = await runNode(
    ...HEARSAY,
    "eval",
    join(sharedDirectory, "corpus", name),
    "--layers",
    "signal,words",
    "--json",
  );
  const reportsPath = join(outputDirectory, `${name}.jsonl`);
  writeFileSync(reportsPath, stdout);
  return {
    reportsPath,
    reports: stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

/** A scorer exits 1 when any case fails, and the tests read which from its output. */
async function runScorer(script: string, answersFile: string, ...args: string[]): Promise<string> {
  const paths = [join(sharedDirectory, "tools", script), join(sharedDirectory, "corpus", answersFile)];
  return (await runNode(...paths, ...args).catch((error) => error)).stdout;
}

// The floors are the published results, less one fault for the encoder's CPU-dependent quantization.
test.concurrent("composed calls hold their faults found, false flags and gap error", async ({ expect }) => {
  const { reportsPath, reports } = await evaluateCorpus("composed");
  const { kinds, gaps } = JSON.parse(await runScorer("score.mjs", "composed.truth.json", reportsPath, "--json"));
  const sumField = (field: string) => Object.values(kinds).reduce((sum, kind) => sum + kind[field], 0);
  expect(sumField("found")).toBeGreaterThanOrEqual(132);
  expect(sumField("false_flags")).toBe(0);
  expect(gaps).toMatchObject({ found: 284, phantom: 0 });
  expect(gaps.p95_error_ms).toBeLessThanOrEqual(11);
  expect(reports.flatMap(({ health }) => health)).toEqual([]);
});

test.concurrent("real agent calls get their transcripts, dates and roles with no option", async ({ expect }) => {
  const { reports } = await evaluateCorpus("agent-calls");
  expect(reports).toHaveLength(12);
  for (const { caller_channel, started_at, events, health } of reports) {
    expect({ caller_channel, started_at }).toEqual({
      caller_channel: 1,
      started_at: expect.stringMatching(/^2026-06-2/),
    });
    expect(events.map(({ src }) => src)).toEqual(expect.arrayContaining(["stt_live", "agent_text"]));
    expect(health.map(({ kind }) => kind).filter((kind) => kind !== "transcript-differs")).toEqual([
      "swapped-channels",
    ]);
  }
  expect(reports.flatMap(({ flags }) => flags).length).toBeLessThanOrEqual(72);
});

test.concurrent("every field case but mono passes", async ({ expect }) => {
  const { reportsPath } = await evaluateCorpus("field-cases");
  expect(await runScorer("score-field-cases.mjs", "field-cases.expected.json", reportsPath)).toMatch(
    /^mono: .*\n19 of 20 /,
  );
});
