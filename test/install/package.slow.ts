import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { getSamplePaths, TestServer } from "../support/server";

const temporaryDirectory = mkdtempSync(join(tmpdir(), "hearsay-install-"));
const env = {
  ...process.env,
  NODE_ENV: undefined,
  ONNXRUNTIME_NODE_INSTALL: "skip",
};
const runCommand = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

afterAll(() => rmSync(temporaryDirectory, { recursive: true, force: true }), 120_000);

const SOURCES = {
  tarball: async () =>
    join(
      temporaryDirectory,
      (await runCommand(".", "npm", "pack", "--silent", "--pack-destination", temporaryDirectory)).trim(),
    ),
  git: async () => `git+file://${resolve(".")}`,
};

test.concurrent.each(Object.keys(SOURCES))(
  "installed from %s, it serves the dashboard and evaluates a call",
  async (source) => {
    const project = join(temporaryDirectory, source);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    await runCommand(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", await SOURCES[source]());
    const command = [join(project, "node_modules/.bin/hearsay")];

    const sample = resolve(getSamplePaths("refill-dose").audio);
    const report = JSON.parse(await runCommand(project, command[0], "eval", sample, "--layers", "signal", "--json"));
    expect(report.response_gaps).toHaveLength(3);

    const server = await new TestServer({ command }).start();
    try {
      const page = await (await fetch(server.adminLink)).text();
      expect(page).toContain("Create your admin account");
      const script = /src="(\/_next\/[^"]+)"/.exec(page)[1];
      expect((await fetch(server.url + script)).status).toBe(200);
      const call = await server.settled(await server.upload("refill-dose"));
      expect(call.report.flags).toMatchObject([{ kind: "misheard-entity" }]);
    } finally {
      await server.remove();
    }
  },
);
