import { rm } from "node:fs/promises";
import { insertAuditEntry } from "@/lib/server/auth/queries";
import { runInBatches } from "@/lib/server/db/transaction";
import { type CallLocation, getCallDirectory, markPossibleOrphan } from "./files";
import { deleteCallRow, truncateWriteAheadLog } from "./queries/storage";

/** Deletes the calls in `callIds` with their audio and all derived data. Returns the number deleted. */
export async function deleteCalls(callIds: number[], actor: string): Promise<number> {
  const deletedCalls: CallLocation[] = [];
  await runInBatches(callIds, (id) => {
    const call = deleteCallRow(id);
    if (!call) return;
    markPossibleOrphan(call);
    deletedCalls.push(call);
    insertAuditEntry({ actor, act: "delete", callId: id });
  });
  for (const call of deletedCalls) await rm(getCallDirectory(call), { recursive: true, force: true });
  if (deletedCalls.length > 0) truncateWriteAheadLog();
  return deletedCalls.length;
}
