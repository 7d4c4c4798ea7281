import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeEach, expect, it } from "vitest";
import { startJudgeMock } from "../mocks/judge-models";
import { getSamplePaths, HEARSAY } from "../support/server";

const mockProvider = await startJudgeMock();
beforeEach(() => void mockProvider.reset());
afterAll(() => mockProvider.close());

async function runEvalCommand(args: string[], extraEnv = {}) {
  const env = { ...process.env, GEMINI_API_KEY: "key", GOOGLE_GEMINI_BASE_URL: mockProvider.url, ...extraEnv };
  const command = [...HEARSAY, "eval", getSamplePaths("double-charge").audio, "--json", ...args];
  return JSON.parse((await promisify(execFile)(process.execPath, command, { env })).stdout);
}

it("runs the rules and sends nothing unless judges are asked for", async () => {
  const { flags } = await runEvalCommand(["--layers", "signal"]);
  expect(flags).toContainEqual(expect.objectContaining({ kind: "content", subject: "tool-error" }));
  expect(mockProvider.requests).toEqual([]);
});

it("judges a call against a reference recording", async () => {
  const { flags, judges } = await runEvalCommand([
    "--layers",
    "signal,judges",
    "--reference",
    getSamplePaths("tax-receipt").audio,
  ]);
  expect(flags.filter(({ kind }) => kind === "delivery")).toMatchObject([{ subject: "distortion" }]);
  expect(judges).toMatchObject({ voice_audit: { mos: 4 }, not_judged: [], verdicts: { length: 6 } });
});

it("exits with code 2 without GEMINI_API_KEY", async () => {
  const run = runEvalCommand(["--layers", "judges"], { GEMINI_API_KEY: "" });
  await expect(run).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining("GEMINI_API_KEY") });
});
