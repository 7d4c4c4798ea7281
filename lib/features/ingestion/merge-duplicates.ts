import { getCallLog, updateCall } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { NO_SOURCE } from "@/lib/importers/import-options";
import type { Call } from "@/lib/server/db/schema/calls";
import { InputError } from "@/lib/shared/errors";
import { editCall } from "./edit";
import { type CallIdentity, deleteDuplicateCall, findCallByIdentity } from "./queries/calls";
import { storeLog } from "./store-content";

/**
 * Sets the `source` and `externalId` that `call` lacks, and merges into it any other call that has them.
 * A call that a user chose to add files to keeps the id that it has.
 */
export function mergeCallIdentity(call: Call, identity: CallIdentity, isChosenByUser: boolean): void {
  const { source, externalId } = identity;
  const gainsSource = call.source === NO_SOURCE && source !== NO_SOURCE;
  if (externalId && (!call.externalId || (gainsSource && !isChosenByUser))) {
    mergeDuplicateCall(call.id, identity);
    updateCall(call.id, { source, externalId, name: externalId });
  } else if (gainsSource && !call.externalId) {
    updateCall(call.id, { source });
  }
}

/**
 * A log and a recording that arrived separately were stored as two calls. Copies the log and tags of the call with
 * `identity` to `callId`, and deletes it. Throws 409 if it has a recording of its own.
 */
function mergeDuplicateCall(callId: number, identity: CallIdentity): void {
  const duplicate = findCallByIdentity(identity);
  if (!duplicate || duplicate.id === callId) return;
  if (duplicate.audioHash) throw new InputError(`Another call already has the id "${identity.externalId}".`, 409);
  const log = getCallLog(duplicate.id);
  if (log) storeLog(callId, log);
  editCall(callId, { tags: { ...getCallTags(duplicate.id), ...getCallTags(callId) } });
  deleteDuplicateCall(duplicate.id);
}
