// These use plain SQL, because a backup must also work on a database that this release has not migrated yet.
import type Database from "better-sqlite3";
import { getConnection } from "@/lib/server/db/client";
import type { Call } from "@/lib/server/db/schema/calls";
import { EVALUATE_JOB_KIND, PRIORITY } from "@/lib/server/jobs/queue";

export type Snapshot = Database.Database;

export function isCallInLiveDatabase(callId: number): boolean {
  return getConnection().prepare("select 1 from calls where id = ?").get(callId) !== undefined;
}

export function listSnapshotCallsWithAudio(snapshot: Snapshot): Pick<Call, "id" | "directory">[] {
  const rows = snapshot.prepare<[], [number, string]>("select id, folder from calls where audio_hash is not null");
  return rows
    .raw()
    .all()
    .map(([id, directory]) => ({ id, directory }));
}

export function countSnapshotCalls(snapshot: Snapshot): number {
  return Number(snapshot.prepare("select count(*) from calls").pluck().get());
}

export function deleteSnapshotCall(snapshot: Snapshot, callId: number): void {
  snapshot.prepare("delete from calls where id = ?").run(callId);
}

/** Adds an evaluation job at bulk priority, unless the snapshot already has one for `callId`. */
export function enqueueSnapshotEvaluation(snapshot: Snapshot, callId: number, runAt: number): void {
  snapshot
    .prepare(
      `insert or ignore into jobs (kind, key, call_id, priority, run_at, created_at)
       values ('${EVALUATE_JOB_KIND}', '${EVALUATE_JOB_KIND}:' || cast(:callId as integer), :callId, ${PRIORITY.bulk}, :runAt, :runAt)`,
    )
    .run({ callId, runAt });
}
