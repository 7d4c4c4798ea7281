import { execFile } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DOWNLOADED_MODELS } from "@/lib/eval/models/all";
import { getModelsDirectory } from "@/lib/eval/models/store";
import { WORDS_MODEL } from "@/lib/eval/words/model";
import { createTemporaryDirectory } from "../operations/install";
import { findFreePort } from "../support/free-port";
import { findModelError } from "../support/models";
import { HEARSAY } from "../support/server";

/** Runs the CLI with HF_ENDPOINT set to a closed local port. */
async function runOffline(modelsDirectory: string, ...args: string[]): Promise<{ code: number; output: string }> {
  const env = {
    ...process.env,
    HEARSAY_MODELS: modelsDirectory,
    HF_ENDPOINT: `http://127.0.0.1:${await findFreePort()}`,
  };
  return new Promise((resolve) => {
    execFile(process.execPath, [...HEARSAY, ...args], { env }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), output: stdout + stderr }),
    );
  });
}

test("`models` populates a directory that works offline, and replaces a corrupt file that `doctor` reports", async (context) => {
  for (const model of DOWNLOADED_MODELS) {
    const error = await findModelError(model);
    context.skip(error !== null, error);
  }
  const [directory, data] = [createTemporaryDirectory(), createTemporaryDirectory()];
  expect((await runOffline(getModelsDirectory(), "models", directory)).code).toBe(0);
  expect((await runOffline(directory, "eval", "samples/refill-dose.ogg")).output).toContain("audio says fifteen");

  const [{ name }] = WORDS_MODEL.files;
  const file = join(directory, WORDS_MODEL.id, name);
  writeFileSync(file, readFileSync(file).subarray(1));
  const damaged = await runOffline(directory, "doctor", "--data", data);
  expect(damaged).toMatchObject({ code: 1, output: expect.stringContaining(`${name} is missing or damaged`) });

  await runOffline(getModelsDirectory(), "models", directory);
  expect((await runOffline(directory, "doctor", "--data", data)).output).not.toContain("missing or damaged");
});

test("`doctor` reports a data directory that other users can read, and contacts no disabled provider", async () => {
  const data = createTemporaryDirectory();
  await runOffline(getModelsDirectory(), "token", "--data", data);
  expect((await runOffline(getModelsDirectory(), "doctor", "--data", data)).output).toMatch(
    /^ok +Data folder.*Gemini: off/ms,
  );
  chmodSync(data, 0o755);
  expect(await runOffline(getModelsDirectory(), "doctor", "--data", data)).toMatchObject({
    code: 1,
    output: expect.stringContaining("Other users can open"),
  });
});
