import { spawn } from "node:child_process";
import { setMaxListeners } from "node:events";
import { copyFileSync, linkSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { getErrorMessage } from "@/lib/shared/errors";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { sleep } from "@/lib/shared/timers";
import { computeQuantile } from "@/lib/stats/quantile";
import { createSeededRandom } from "@/lib/stats/random";
import { callAction, joinAs } from "@/test/support/actions";
import { stopProcess, waitUntil } from "@/test/support/processes";
import { HEARSAY, type TestServer } from "@/test/support/server";
import { queryScalar, SAMPLES } from "./install";

const REVIEWERS = 20;
const REVIEW_MS = 40_000;
/** More than the import can finish in that time. */
const BACKLOG = 8000;
const LISTEN_MS = { min: 2000, most: 4000 };
const CLIPS_IN_HAND = 5;
const OPEN_EVERY = 4;

function writeBacklog(directory: string): string {
  const backlog = mkdtempSync(join(directory, "backlog-"));
  for (const { paths } of SAMPLES) copyFileSync(paths.audio, join(directory, basename(paths.audio)));
  for (let index = 0; index < BACKLOG; index++) {
    const { paths, log } = SAMPLES[index % SAMPLES.length];
    linkSync(join(directory, basename(paths.audio)), join(backlog, `${index}${extname(paths.audio)}`));
    writeFileSync(join(backlog, `${index}.json`), JSON.stringify({ ...JSON.parse(log), call_id: `backlog-${index}` }));
  }
  return backlog;
}

/** Every request's time by its kind, and what went wrong. */
class Tally {
  readonly times = new Map<string, number[]>();
  readonly errors: string[] = [];

  async time<T>(kind: string, request: () => Promise<T>): Promise<T | undefined> {
    const start = performance.now();
    const result = await request().catch(
      (error: unknown) => void this.errors.push(`${kind}: ${getErrorMessage(error)}`),
    );
    this.times.set(kind, [...(this.times.get(kind) ?? []), performance.now() - start]);
    return result;
  }

  print(): void {
    console.log("| A reviewer | Requests | p50 ms | p95 ms | Worst ms |\n| --- | ---: | ---: | ---: | ---: |");
    for (const [kind, times] of [...this.times, ["All", [...this.times.values()].flat()]]) {
      const cells = [times.length, ...[0.5, 0.95, 1].map((q) => computeQuantile(times, q))].map(formatCount);
      console.log(`| ${[kind, ...cells].join(" | ")} |`);
    }
    console.log([`\n${formatPlural(this.errors.length, "error")}.`, ...new Set(this.errors)].join("\n"));
  }
}

/** The requests that the pages make for someone who works through the queue, and now and then looks at a whole call. */
async function simulateReviewer(url: string, cookie: string, random: () => number, tally: Tally, signal: AbortSignal) {
  const send = (kind: string, path: string, init: RequestInit = {}) =>
    tally.time(kind, async () => {
      const response = await fetch(url + path, { ...init, headers: { cookie, ...init.headers }, redirect: "error" });
      if (!response.ok) throw new Error(`answered ${response.status}`);
      return Buffer.from(await response.arrayBuffer());
    });
  const post = (kind: string, path: string, body: unknown) =>
    send(kind, path, { method: "POST", body: JSON.stringify(body) });
  const inHand = [];

  async function refill() {
    const holding = inHand.map(({ flag }) => flag.id);
    const asked = { tab: "tab", filter: {}, holding, skipped: [], want: CLIPS_IN_HAND - inHand.length };
    const [next] = await Promise.all([
      post("Takes the next clip", "/api/review/next", asked),
      post("Counts the queue", "/api/review/summary", {}),
    ]);
    const { clips = [] } = JSON.parse(next ?? "{}");
    inHand.push(...clips);
    for (const { call, span } of clips) {
      await send("Loads a clip's audio", `/api/calls/${call.id}/clip?start_ms=${span.start_ms}&end_ms=${span.end_ms}`);
    }
  }
  async function openCall(id: number) {
    await send("Opens a call's page", `/calls/${id}`);
    await Promise.all([
      send("Loads its report", `/api/calls/${id}/report`),
      send("Loads its waveform", `/api/calls/${id}/peaks`),
      send("Loads its audio", `/api/calls/${id}/audio`, { headers: { range: "bytes=0-" } }),
    ]);
    await send("Lists or searches calls", random() < 0.5 ? "/api/calls?sort=flags" : "/api/calls?q=refill");
  }
  const giveVerdict = (flagId: number) =>
    tally.time("Gives a verdict", async () => {
      const { ok, error } = await callAction(url, "labelFlag", { flagId, verdict: "confirmed" }, { cookie });
      if (!ok) throw new Error(error);
    });

  await sleep(random() * LISTEN_MS.most, signal);
  while (!signal.aborted) {
    await refill();
    const clip = inHand.shift();
    if (!clip) throw new Error(`A reviewer has nothing to review. ${tally.errors}`);
    if (random() < 1 / OPEN_EVERY) await openCall(clip.call.id);
    await sleep(LISTEN_MS.min + random() * (LISTEN_MS.most - LISTEN_MS.min), signal);
    if (!signal.aborted) await giveVerdict(clip.flag.id);
  }
}

/** Reviewers work while `hearsay import` sends calls as fast as it can and the workers evaluate them. */
export async function benchmarkReviewDuringImport(server: TestServer): Promise<void> {
  const cookies = [];
  for (let index = 0; index < REVIEWERS; index++) cookies.push(await joinAs(server, "reviewer", `reviewer-${index}`));
  const directory = mkdtempSync(join(tmpdir(), "hearsay-bench-"));
  const args = [...HEARSAY, "import", writeBacklog(directory), "--url", server.url];
  const importing = spawn(process.execPath, args, {
    env: { ...process.env, HEARSAY_TOKEN: server.token },
    stdio: "ignore",
  });
  try {
    await waitUntil(() => queryScalar("select count(*) from jobs where state = 'running'") > 0);
    const counts = () =>
      ["calls", "evaluations", "labels"].map((table) => queryScalar(`select count(*) from ${table}`));
    const before = counts();
    const [tally, signal] = [new Tally(), AbortSignal.timeout(REVIEW_MS)];
    setMaxListeners(0, signal);
    await Promise.all(
      cookies.map((cookie, at) => simulateReviewer(server.url, cookie, createSeededRandom(`${at}`), tally, signal)),
    );
    if (importing.exitCode !== null) throw new Error(`The import ended early, with exit ${importing.exitCode}.`);

    const [imported, evaluated, verdicts] = counts().map((count, at) => formatCount(count - before[at]));
    console.log(
      `In ${REVIEW_MS / 1000} s, ${imported} calls were imported, ${evaluated} got results, and ${REVIEWERS} reviewers gave ${verdicts} verdicts.\n`,
    );
    tally.print();
  } finally {
    await stopProcess(importing, "SIGTERM");
    rmSync(directory, { recursive: true, force: true });
  }
}
