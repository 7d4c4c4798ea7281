import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { formatCount } from "@/lib/shared/format";
import { listChildPids, waitUntil } from "@/test/support/processes";
import type { TestServer } from "@/test/support/server";
import { TestWorker } from "@/test/support/worker";
import { postSample, queryScalar, readCpuSeconds, SAMPLES } from "./install";

const LIMIT_MS = 15 * 60_000;
/** Enough that the end, when one worker waits for the other, is a small part of the time. */
const CALLS_EACH = 2 * SAMPLES.length;

/** A worker that is held to one core, in a mount namespace where the data folder is empty. */
export function startIsolatedWorker(server: TestServer, redisUrl: string, core: number): TestWorker {
  const hideData = ["sh", "-c", 'mount -t tmpfs -o ro none "$0" && exec "$@"', server.data];
  const launcher = ["taskset", "--cpu-list", String(core), "unshare", "--map-root-user", "--mount", ...hideData];
  const look = spawnSync(launcher[0], [...launcher.slice(1), "ls", "-A", server.data], { encoding: "utf8" });
  if (look.status !== 0 || look.stdout) throw new Error(`Cannot confine a worker: ${look.error ?? look.stderr}`);
  return new TestWorker(server, { HEARSAY_REDIS_URL: redisUrl }, launcher);
}

async function evaluateCalls(server: TestServer, batch: string, count: number): Promise<void> {
  for (let index = 0; index < count; index++) await postSample(server, batch, index);
  await waitUntil(() => queryScalar("select count(*) from jobs where state != 'failed'") === 0, LIMIT_MS);
  const flawed = queryScalar("select count(*) from calls where status != 'done' or partial");
  if (flawed > 0) throw new Error(`${flawed} calls were not evaluated whole. Run \`hearsay doctor\`.`);
}

/** Until each worker has evaluated a call, and so holds its models. */
async function preloadModels(server: TestServer, workers: TestWorker[]): Promise<void> {
  await waitUntil(() => workers.every(({ output }) => output.includes("worker connected")));
  const isWarm = ({ child }: TestWorker) => server.output.includes(`:${child.pid}","msg":"evaluated"`);
  for (let round = 0; !workers.every(isWarm); round++) {
    if (round === 5) throw new Error("A worker takes no calls.");
    await evaluateCalls(server, `warm-${workers.length}-${round}`, workers.length);
  }
}

const readPeakMegabytes = (pid: number) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;

async function measureThroughput(server: TestServer, workers: TestWorker[]) {
  await preloadModels(server, workers);
  const pids = workers.flatMap(({ child }) => [child.pid, ...listChildPids(child)]);
  const calls = CALLS_EACH * workers.length;
  const before = { id: queryScalar("select max(id) from calls"), cpu: readCpuSeconds(...pids), at: performance.now() };
  await evaluateCalls(server, `timed-${workers.length}`, calls);
  const seconds = (performance.now() - before.at) / 1000;
  const cpu = readCpuSeconds(...pids) - before.cpu;
  const audioSeconds = queryScalar(`select sum(duration_ms) from calls where id > ${before.id}`) / 1000;
  const megabytes = pids.reduce((sum, pid) => sum + readPeakMegabytes(pid), 0);
  return { workers: workers.length, calls, seconds, cpu, audioSeconds, megabytes };
}

/** Each worker is given the same work, the samples with every local layer. */
export async function compareWorkers(server: TestServer, workers: TestWorker[]): Promise<void> {
  console.log(
    "| Single-core BullMQ workers | Calls | Seconds | Calls an hour | Calls per CPU hour | Audio hours per CPU hour | Peak MB each |",
  );
  console.log("| ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
  const runs = [];
  for (const worker of workers) {
    worker.start();
    const run = await measureThroughput(server, workers.slice(0, runs.length + 1));
    const { calls, seconds, cpu, audioSeconds } = run;
    const hourly = [(calls * 3600) / seconds, (calls * 3600) / cpu].map(formatCount);
    const cells = [run.workers, calls, seconds.toFixed(1), ...hourly, (audioSeconds / cpu).toFixed(1)];
    console.log(`| ${[...cells, formatCount(run.megabytes / run.workers)].join(" | ")} |`);
    runs.push(run);
  }
  const [one, two] = runs;
  const gain = two.calls / two.seconds / (one.calls / one.seconds);
  const length = formatCount(one.audioSeconds / one.calls);
  console.log(`\nTwo workers give ${gain.toFixed(2)}x the throughput of one. A call averages ${length} s.\n`);
}
