import { getCallLog, requireCall } from "@/lib/features/calls/queries/calls";
import { NO_SOURCE } from "@/lib/importers/import-options";
import type { Call } from "@/lib/server/db/schema/calls";
import { InputError } from "@/lib/shared/errors";
import { getAudioHash, type IncomingCall } from "./incoming-call";
import { type CallIdentity, findCallByIdentity, listCallsByAudioHash } from "./queries/calls";

/** Returns the identity of `incoming`, and the stored call that it matches, if any. Throws if it cannot be identified. */
export function resolveCallIdentity(incoming: IncomingCall): { identity: CallIdentity; existingCall?: Call } {
  const identity = getIdentity(incoming);
  const audioHash = getAudioHash(incoming);
  const existingCall = incoming.into
    ? requireCall(incoming.into)
    : findExistingCall(incoming, audioHash ?? incoming.audioHash);
  if (!audioHash && incoming.audioHash && existingCall?.audioHash !== incoming.audioHash) {
    throw new InputError(
      `No call has that recording yet (hash ${incoming.audioHash}). Send the recording itself.`,
      404,
    );
  }
  if (!existingCall && !audioHash && !identity.externalId) {
    throw new InputError(`The log of "${incoming.name}" names no call id, so it has to come with its recording.`);
  }
  return { identity, existingCall };
}

function getIdentity({ source, externalId, log }: IncomingCall): CallIdentity {
  return { source: source ?? log?.source ?? NO_SOURCE, externalId: externalId ?? log?.call_id };
}

/** Prefers the call with `incoming`'s identity if it has a recording, and otherwise a compatible call with `audioHash`. */
function findExistingCall(incoming: IncomingCall, audioHash: string | undefined): Call | undefined {
  const callWithIdentity = findCallByIdentity(getIdentity(incoming));
  if (callWithIdentity?.audioHash || !audioHash) return callWithIdentity;
  return listCallsByAudioHash(audioHash).find((call) => isCompatibleIdentity(call, incoming)) ?? callWithIdentity;
}

/** Whether `incoming` repeats `call`, which has the same audio. Either may lack the id, or a batch's source name. */
function isCompatibleIdentity(call: Call, incoming: IncomingCall): boolean {
  const { source, externalId } = getIdentity(incoming);
  if (!externalId || !call.externalId) return true;
  const hasOwnSource = incoming.externalId ?? incoming.log?.source ?? getCallLog(call.id)?.source;
  return !hasOwnSource && call.externalId === externalId && [call.source, source].includes(NO_SOURCE);
}
