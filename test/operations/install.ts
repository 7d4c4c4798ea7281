import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished, type TestContext } from "vitest";
import { getConnection } from "@/lib/server/db/client";
import { NO_REDIS, TestRedis } from "../support/redis";
import { HEARSAY, TestServer } from "../support/server";
import { TestWorker } from "../support/worker";

export const DISPATCH_MODES = ["embedded", "bullmq"] as const;

export function createTemporaryDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "hearsay-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function runHearsay(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [...HEARSAY, ...args], { timeout: 60_000 }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

export const queryRows = (server: TestServer, query: string, ...values: unknown[]) =>
  server.inside(() =>
    getConnection()
      .prepare(query)
      .all(...values),
  );

/** Returns all rows of the database `file` in `directory`, by table name. */
export function readTables(directory: string, file = "hearsay.db") {
  const database = new Database(join(directory, file), { fileMustExist: true });
  const names = database.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  const tables = Object.fromEntries(names.map((name) => [name, database.prepare(`select * from "${name}"`).all()]));
  database.close();
  return tables;
}

/** Starts a server without workers in dispatch mode `mode`, and removes it when the test ends. */
export async function startInstall({ skip }: TestContext, mode: (typeof DISPATCH_MODES)[number], env = {}) {
  if (mode === "bullmq" && NO_REDIS) skip(NO_REDIS);
  const redis = mode === "bullmq" ? await new TestRedis().start() : undefined;
  const settings = { ...env, HEARSAY_THREADS: "1", HEARSAY_REDIS_URL: redis?.url ?? "" };
  const server = new TestServer({ env: settings, args: ["--workers", "0"] });
  const workers: TestWorker[] = [];
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail")
      console.error([server, ...workers].map(({ output }) => output.slice(-3000)).join("\n"));
    await Promise.all(workers.map((worker) => worker.remove()));
    await server.remove();
    await redis?.kill();
  });
  await server.start();

  function addWorker(changes = {}) {
    workers.push(new TestWorker(server, { ...settings, ...changes }).start());
    return workers.at(-1);
  }

  async function startEvaluating(count = 1) {
    if (redis) return void Array.from({ length: count }, () => addWorker());
    await server.stop();
    server.options.args = ["--workers", String(count)];
    await server.start();
  }

  return { server, redis, workers, addWorker, startEvaluating };
}
