import { statSync } from "node:fs";
import { devNull } from "node:os";
import pLimit from "p-limit";
import { getCallFilePath } from "@/lib/features/calls/files";
import { getCallMeasurements, requireCall } from "@/lib/features/calls/queries/calls";
import { getConnection } from "@/lib/server/db/client";
import { formatBytes, formatCount } from "@/lib/shared/format";
import { RELEASE } from "@/lib/shared/release";
import { createWorkerClient } from "@/lib/worker/client";
import { DERIVED_FILES } from "@/lib/worker/protocol";
import type { TestServer } from "@/test/support/server";
import { postSample, queryScalar, readCpuSeconds, SAMPLES, sampleOf } from "./install";

const CALLS = 30 * SAMPLES.length;
const AT_ONCE = 8;

const readEvaluationResult = (name: string) =>
  requireCall(queryScalar(`select min(id) from calls where name like '${name}%'`));

const getDatabaseBytes = () => queryScalar("select page_count * page_size from pragma_page_count, pragma_page_size");

/** Makes every request that a worker makes for one call, with an earlier evaluation's results in place of the models. */
function createResultReplayer(server: TestServer) {
  const client = createWorkerClient({ url: server.url, token: server.token });
  const identity = { name: "replay", release: RELEASE, slots: AT_ONCE, threads: 1, dispatch: "polling" } as const;
  const earlier = new Map(
    SAMPLES.map((sample) => {
      const call = readEvaluationResult(sample.name);
      return [sample, { call, measurements: getCallMeasurements(call.id) }];
    }),
  );
  return async (job: number) => {
    const { lease, call_id } = await client.claim(identity, job, AbortSignal.timeout(60_000));
    const { call, measurements } = earlier.get(sampleOf(call_id));
    const { words: _words, quality, ...signalOnly } = measurements;
    await client.download(lease, "audio", devNull);
    for (const file of DERIVED_FILES) await client.upload(lease, file, getCallFilePath(call, file));
    await client.report(lease, { type: "layer", layer: "signal", measurements: signalOnly });
    await client.report(lease, { type: "layer", layer: "quality", measurements: { ...signalOnly, quality } });
    await client.report(lease, { type: "done", measurements });
  };
}

async function timeEach<T>(server: TestServer, step: string, items: T[], work: (item: T) => Promise<unknown>) {
  const before = { cpu: readCpuSeconds(server.child.pid), at: performance.now() };
  await pLimit(AT_ONCE).map(items, work);
  const perSecond = items.length / ((performance.now() - before.at) / 1000);
  const cpuMs = ((readCpuSeconds(server.child.pid) - before.cpu) * 1000) / items.length;
  console.log(`| ${step} | ${perSecond.toFixed(1)} | ${cpuMs.toFixed(1)} |`);
  return 1 / perSecond;
}

function printStorage(databaseBytesEach: number): void {
  const calls = SAMPLES.map(({ name }) => readEvaluationResult(name));
  const mean = (measure: (call) => number) => calls.reduce((sum, call) => sum + measure(call), 0) / calls.length;
  const fileBytes = (file) => mean((call) => statSync(getCallFilePath(call, file)).size);
  const parts = {
    "The recording as it came (mostly Ogg)": fileBytes("audio"),
    "Playback copy": fileBytes("playback.wav"),
    Waveform: fileBytes("peaks.bin"),
    Database: databaseBytesEach,
  };
  const minutes = mean((call) => call.durationMs) / 60_000;
  console.log("| Storage | A call | A minute |\n| --- | ---: | ---: |");
  for (const [part, bytes] of [...Object.entries(parts), ["All", Object.values(parts).reduce((a, b) => a + b)]]) {
    console.log(`| ${part} | ${formatBytes(bytes)} | ${formatBytes(bytes / minutes)} |`);
  }
  console.log();
}

/** How fast the web process takes calls in and stores their results when no model holds it back, and the space used. */
export async function measureWebProcess(server: TestServer): Promise<void> {
  const bytesBefore = getDatabaseBytes();
  console.log(`| The web process, ${CALLS} calls, ${AT_ONCE} at once | A second | Its CPU ms each |`);
  console.log("| --- | ---: | ---: |");
  const indexes = Array.from({ length: CALLS }, (_, index) => index);
  const accepting = await timeEach(server, "Calls accepted", indexes, (index) => postSample(server, "replayed", index));
  const jobs = getConnection().prepare("select id from jobs order by id").pluck().all();
  const storing = await timeEach(server, "Results stored", jobs, createResultReplayer(server));
  if (jobs.length !== CALLS || queryScalar("select count(*) from jobs") > 0)
    throw new Error("A result was not stored.");
  console.log(`\nDoing both, it would stop at ${formatCount(3600 / (accepting + storing))} such calls an hour.\n`);
  printStorage((getDatabaseBytes() - bytesBefore) / CALLS);
}
