import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { getCallDirectory, getCallFilePath } from "@/lib/features/calls/files";
import { removeOrphanedDirectories } from "@/lib/features/calls/orphans";
import { requireCall } from "@/lib/features/calls/queries/calls";
import { getConnection } from "@/lib/server/db/client";
import { createSeededRandom } from "@/lib/stats/random";
import { createChildKiller, waitUntil } from "../support/processes";
import { createShortCalls, postCall, postLabel } from "../support/short-calls";
import { DISPATCH_MODES, queryRows, startInstall } from "./install";

const CALL_COUNT = Number(process.env.HEARSAY_KILL_CALLS ?? 100);
const SEED = process.env.HEARSAY_KILL_SEED ?? "1";
const KILL_COUNT = 12;
/**
 * The fraction of calls finished at the last kill, so that its leases expire while the remaining calls are evaluated.
 */
const LAST_KILL_FRACTION = 0.6;
/** Uploads lead evaluation by this many calls, so that kills also interrupt uploads. */
const UPLOADS_AHEAD = 15;
const TIMEOUT_MS = 8 * 60_000;

const COUNT_RESULTS_SQL = `
  create table results_applied (call_id integer);
  create trigger count_results after update of status on calls when new.status = 'done'
  begin insert into results_applied values (new.id); end`;

const computeSha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

test.for(DISPATCH_MODES)(
  `%s: stores one result for each of ${CALL_COUNT} calls and every acknowledged label despite SIGKILL`,
  { timeout: TIMEOUT_MS },
  async (mode, context) => {
    const random = createSeededRandom(`${mode} ${SEED}`);
    const pickRandom = (items) => items[Math.floor(random() * items.length)];
    const clips = await createShortCalls(CALL_COUNT);
    const { server, redis, workers, startEvaluating } = await startInstall(context, mode);
    server.inside(() => getConnection().exec(COUNT_RESULTS_SQL));
    await startEvaluating(2);
    const countFinishedCalls = () =>
      queryRows(server, "select id from calls where status in ('done', 'failed')").length;
    const waitForFinishedCalls = (callCount: number) =>
      waitUntil(() => context.signal.throwIfAborted() ?? countFinishedCalls() >= callCount, TIMEOUT_MS);

    const kills = {
      server: () => server.stop("SIGKILL").then(() => server.start()),
      evaluator: async () => createChildKiller(pickRandom(redis ? workers : [server]).child)(),
      ...(redis && {
        worker: async () => {
          const worker = pickRandom(workers);
          await worker.kill();
          worker.start();
        },
        redis: () => redis.kill().then(() => redis.start()),
      }),
    };
    const acknowledged: string[] = [];
    let aboutToKill = false;
    async function killAtRandom() {
      const killFunctions = Object.values(kills);
      const order = Array.from({ length: KILL_COUNT }, (_, killIndex) => ({
        kill: killFunctions[killIndex % killFunctions.length],
        rank: random(),
      }));
      for (const [index, { kill }] of order.sort((a, b) => a.rank - b.rank).entries()) {
        await waitForFinishedCalls(((index + 1) / KILL_COUNT) * LAST_KILL_FRACTION * CALL_COUNT);
        aboutToKill = true;
        const labeledCount = acknowledged.length;
        await waitUntil(() => acknowledged.length > labeledCount);
        await setTimeout(random() * 400);
        aboutToKill = false;
        await kill();
      }
    }

    const accepted = new Map<number, string>();
    async function uploadCalls() {
      for (const [index, clip] of clips.entries()) {
        await waitForFinishedCalls(index - UPLOADS_AHEAD);
        accepted.set(
          await waitUntil(() => postCall(server, `call-${index}`, clip).catch(() => false)),
          computeSha256(clip),
        );
      }
    }

    let killing = true;
    /** Posts labels continuously before each kill, so that one is just acknowledged and the next is in flight. */
    async function postLabels() {
      for (let index = 0; killing; index++) {
        const flags = aboutToKill ? queryRows(server, "select id from flags") : [];
        const flag = flags[index % flags.length];
        const response = flag && (await postLabel(server, flag.id, `label ${index}`).catch(() => undefined));
        if (response?.ok) acknowledged.push(`label ${index}`);
        else await setTimeout(40);
      }
    }

    const killed = killAtRandom().finally(() => {
      killing = false;
    });
    await Promise.all([killed, uploadCalls(), postLabels()]);
    await waitForFinishedCalls(CALL_COUNT);

    const ids = [...accepted.keys()].sort((a, b) => a - b);
    expect(ids).toHaveLength(CALL_COUNT);
    const results = queryRows(
      server,
      `select id, status, (select count(*) from results_applied where call_id = id) as results
       from calls join evaluations on call_id = id order by id`,
    );
    expect(results).toEqual(ids.map((id) => ({ id, status: "done", results: 1 })));
    expect(queryRows(server, "select * from jobs")).toEqual([]);
    expect(
      queryRows(server, "select call_id from flags group by call_id, kind, ch, start_ms having count(*) > 1"),
    ).toEqual([]);

    const notes = queryRows(server, "select note from labels").map(({ note }) => note);
    expect(acknowledged.length).toBeGreaterThanOrEqual(KILL_COUNT);
    expect(notes.filter((note) => acknowledged.includes(note))).toEqual(acknowledged);

    for (const { id } of queryRows(server, "select id from calls")) {
      const call = server.inside(() => requireCall(id));
      expect(readdirSync(getCallDirectory(call)).sort()).toEqual(["audio", "peaks.bin", "playback.wav"]);
      expect(computeSha256(readFileSync(getCallFilePath(call, "audio")))).toBe(accepted.get(call.id));
    }
    await server.stop();
    await removeOrphanedDirectories();
    const stored = readdirSync(`${server.data}/calls`, { recursive: true }).filter((path) => path.endsWith("audio"));
    expect(stored).toHaveLength(CALL_COUNT);
    expect(queryRows(server, "pragma integrity_check")).toEqual([{ integrity_check: "ok" }]);
  },
);
