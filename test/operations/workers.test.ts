import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { build } from "esbuild";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import { PRIORITY } from "@/lib/server/jobs/queue";
import { waitUntil } from "../support/processes";
import { createCallForm, createShortCalls, postCall } from "../support/short-calls";
import { DISPATCH_MODES, queryRows, runHearsay, startInstall } from "./install";

const clips = await createShortCalls(6);
const FAULT_INJECTION_ENV = { NODE_OPTIONS: `--import=${new URL("faulty-evaluator.mjs", import.meta.url)}` };

const listScratchDirectories = (directory: string) =>
  readdirSync(directory).filter((name) => name.startsWith("hearsay-scratch-"));

describe.for(DISPATCH_MODES)("%s", (mode) => {
  test("evaluates in priority order, and fails only the crashing call after three attempts", async (context) => {
    const { server, startEvaluating } = await startInstall(context, mode, FAULT_INJECTION_ENV);
    const backlog = [];
    for (const name of ["crash", "bulk-1", "bulk-2", "person"]) {
      backlog.push(await postCall(server, name, clips[backlog.length], { priority: "bulk" }));
    }
    await postCall(server, "api", clips[4]);
    server.inside(() => queueEvaluation(backlog[3], PRIORITY.person));
    await startEvaluating();
    for (const id of backlog) await server.settled(id);

    const order = queryRows(server, "select name from calls join evaluations on call_id = id order by evaluated_at");
    expect(order.map(({ name }) => name)).toEqual(["person", "api", "bulk-1", "bulk-2"]);
    expect(queryRows(server, "select call_id, state, attempts, error from jobs")).toEqual([
      { call_id: backlog[0], state: "failed", attempts: 3, error: expect.stringContaining("SIGSEGV") },
    ]);
  });

  test("releases the running job on graceful shutdown without counting the attempt, and deletes scratch files", async (context) => {
    const { server, workers, startEvaluating } = await startInstall(context, mode, FAULT_INJECTION_ENV);
    await postCall(server, "hang", clips[0]);
    await startEvaluating();
    const scratchRoot = workers[0]?.home ?? `${server.data}/staging`;
    await waitUntil(() => listScratchDirectories(scratchRoot).length > 0);

    const evaluating = workers[0] ?? server;
    await evaluating.stop();
    expect(evaluating.child.exitCode).toBe(0);
    expect(queryRows(server, "select state, attempts from jobs")).toEqual([{ state: "queued", attempts: 0 }]);
    expect(listScratchDirectories(scratchRoot)).toEqual([]);
  });
});

test("stores only job ids in Redis and republishes them after data loss", async (context) => {
  const { server, redis, startEvaluating } = await startInstall(context, "bullmq");
  const id = await postCall(server, "a-private-name", clips[0]);
  const client = new Redis(redis.url).on("error", () => {});
  onTestFinished(() => client.disconnect());
  const [key] = await waitUntil(async () => {
    const keys = await client.keys("bull:*_*");
    return keys.length > 0 && keys;
  });
  const [job] = queryRows(server, "select id from jobs");
  expect(await client.hgetall(key)).toMatchObject({ name: "evaluate", data: JSON.stringify({ job: job.id }) });

  await redis.kill();
  const duringOutage = await postCall(server, "during-outage", clips[1]);
  await startEvaluating();
  await redis.start();
  for (const call of [id, duringOutage]) expect((await server.settled(call)).status).toBe("done");
});

test("runs a worker without Redis, and exits with code 2 and the cause when misconfigured", async (context) => {
  const { server, addWorker } = await startInstall(context, "embedded");
  const plain = addWorker();
  const misconfiguredWorkers = [
    [addWorker({ HEARSAY_TOKEN: "hs_wrong" }), /refused this worker.*valid API token/],
    [addWorker({ HEARSAY_REDIS_URL: server.url.replace("http", "redis") }), /the server has none/],
    [addWorker({ HEARSAY_REDIS_URL: "secret@nowhere" }), /^hearsay: Write the Redis URL like(?!.*secret)/],
  ] as const;
  expect((await server.settled(await postCall(server, "call", clips[0]))).status).toBe("done");
  for (const [worker, message] of misconfiguredWorkers) {
    expect(await waitUntil(() => worker.child.exitCode)).toBe(2);
    expect(worker.output).toMatch(message);
  }
  await waitUntil(() => listScratchDirectories(plain.home).length === 0);

  const old = { name: "old", release: "0.0.1", slots: 1, threads: 1, dispatch: "polling" };
  const claimResponse = await server.api("/api/worker/claim", {
    method: "POST",
    body: JSON.stringify({ worker: old }),
  });
  expect(await claimResponse.json()).toEqual({ error: expect.stringContaining("release 0.0.1") });
});

test("rejects a second server on the data directory, and drains an upload at shutdown", async (context) => {
  const { server } = await startInstall(context, "embedded");
  const second = await runHearsay("serve", "--port", "0", "--data", server.data);
  expect(second).toMatchObject({ code: 2, stderr: expect.stringContaining("Another Hearsay server is using") });

  const form = new Response(createCallForm("slow", clips[0]));
  const headers = { "content-type": form.headers.get("content-type"), authorization: `Bearer ${server.token}` };
  const body = Buffer.from(await form.arrayBuffer());
  const upload = request(`${server.url}/api/v1/calls`, { method: "POST", headers });
  upload.write(body.subarray(0, 2000));
  await waitUntil(() => readdirSync(`${server.data}/staging`).length > 0);
  const stopped = server.stop();
  await waitUntil(() => server.output.includes('"stopping"'));
  const [response] = await once(upload.end(body.subarray(2000)), "response");
  expect(await json(response)).toMatchObject({ created: true });
  await stopped;
  expect(queryRows(server, "select name, status from calls")).toEqual([{ name: "slow", status: "queued" }]);
});

test("excludes database modules from the worker's import graph", async () => {
  const { metafile } = await build({
    entryPoints: ["cli/commands/worker.ts", "cli/commands/evaluator.ts"],
    ...{ bundle: true, format: "esm", platform: "node", packages: "external" },
    ...{ outdir: "unused", write: false, metafile: true },
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(imported).toContain("bullmq");
  expect(
    imported.filter((path) => /better-sqlite3|drizzle|lib\/server\/db\/|data-(folder|directory)/.test(path)),
  ).toEqual([]);
});
