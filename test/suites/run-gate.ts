import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { HEARSAY } from "../support/server";

/** Runs `hearsay gate` in a child process. Defaults to the signal layer, which needs no model download. */
export function runGateCommand(args: string[], env = {}): Promise<{ code: number; stdout: string; stderr: string }> {
  const command = [...HEARSAY, "gate", "--layers", "signal", ...args];
  return new Promise((resolve) =>
    execFile(process.execPath, command, { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

/** Creates a temporary directory that is removed after the test file. */
export function setupTemporaryDirectory() {
  const root = mkdtempSync(join(tmpdir(), "hearsay-gate-"));
  afterAll(() => rmSync(root, { recursive: true }));
  const path = (name: string) => join(root, name);
  function write(name: string, content: string | Uint8Array): string {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  }
  return { path, write };
}
