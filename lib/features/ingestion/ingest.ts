import { rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { getCallLog } from "@/lib/features/calls/queries/calls";
import { indexCall } from "@/lib/features/calls/queries/search";
import { queueEvaluation } from "@/lib/features/evaluation/jobs";
import type { Call } from "@/lib/server/db/schema/calls";
import { runInTransaction } from "@/lib/server/db/transaction";
import { InputError } from "@/lib/shared/errors";
import { editCall } from "./edit";
import { type IncomingCall, listAudioFiles } from "./incoming-call";
import { mergeCallIdentity } from "./merge-duplicates";
import { type CallIdentity, insertWaitingCall } from "./queries/calls";
import { resolveCallIdentity } from "./resolve-identity";
import { storeAlignment, storeAudio, storeLog } from "./store-content";

export interface IngestResult {
  id: number;
  /** False if `id` is a call that was already stored. */
  created: boolean;
}

/** Creates or updates a call and enqueues its evaluation, in one transaction. Always removes the staged audio files. */
export async function ingestCall(incoming: IncomingCall): Promise<IngestResult> {
  const files = listAudioFiles(incoming);
  try {
    if (files.some(([, file]) => file.bytes === 0)) throw new InputError("The recording is empty (0 bytes).");
    return runInTransaction(() => {
      const { identity, existingCall } = resolveCallIdentity(incoming);
      const call = existingCall ?? createCall(identity, incoming);
      const needsEvaluation = applyIncomingCall(call, identity, incoming);
      if (needsEvaluation) queueEvaluation(call.id, incoming.priority);
      return { id: call.id, created: !existingCall };
    });
  } finally {
    await Promise.all(files.map(([, file]) => rm(file.path, { force: true })));
  }
}

function createCall(identity: CallIdentity, { name, origin }: IncomingCall): Call {
  const call = insertWaitingCall({ ...identity, name: identity.externalId ?? name, origin });
  indexCall(call.id, call.name, []);
  return call;
}

/** Writes `incoming` to `call`. Returns whether an input of the evaluation changed: the audio, log or alignment. */
function applyIncomingCall(call: Call, identity: CallIdentity, incoming: IncomingCall): boolean {
  // Read before the merge, which can add a duplicate's log.
  const previous = { log: getCallLog(call.id), alignment: call.alignment };
  mergeCallIdentity(call, identity, incoming.into !== undefined);
  const hasNewAudio = storeAudio(call, incoming);
  // The previous log is stored again because new audio can change its `caller_channel`.
  const log = incoming.log ?? previous.log;
  if (log) storeLog(call.id, log);
  const alignment = storeAlignment(call, incoming);
  editCall(call.id, incoming);
  return hasNewAudio || !isDeepStrictEqual(previous, { log: getCallLog(call.id), alignment });
}
