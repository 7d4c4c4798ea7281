import type { CallLog } from "@/lib/eval/call-log";
import { moveToCallDirectory } from "@/lib/features/calls/files";
import { getCallLog, requireCall, saveCallLog, updateCall } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { filterValidTags } from "@/lib/features/calls/tags";
import { mergeLogs, withCallerFirst } from "@/lib/importers/merge-logs";
import type { Call } from "@/lib/server/db/schema/calls";
import { InputError } from "@/lib/shared/errors";
import { editCall } from "./edit";
import { getAudioHash, type IncomingCall, listAudioFiles } from "./incoming-call";

/** Moves `incoming.audio` to the call's directory unless `call` has a recording. Returns whether it did. */
export function storeAudio(call: Call, incoming: IncomingCall): boolean {
  const audioHash = getAudioHash(incoming);
  if (audioHash === null || audioHash === call.audioHash) return false;
  // A recording is replaced only if it could never be decoded, so labels always refer to the audio that was reviewed.
  const isUndecodable = call.status === "failed" && call.durationMs === null;
  if (call.audioHash !== null && !isUndecodable) {
    if (incoming.into) throw new InputError(`Call "${call.name}" already has a recording.`, 409);
    return false;
  }
  const files = listAudioFiles(incoming);
  for (const [name, file] of files) moveToCallDirectory(file.path, call, name);
  updateCall(call.id, { audioHash, filePerSpeaker: files.length > 1 });
  return true;
}

/** Merges `incomingLog` into the call's log, and copies new tags and the start time from it to the call. */
export function storeLog(callId: number, incomingLog: CallLog): void {
  const storedLog = getCallLog(callId);
  const log = storedLog ? mergeLogs(storedLog, incomingLog) : incomingLog;
  saveCallLog(callId, requireCall(callId).filePerSpeaker ? withCallerFirst(log) : log);
  // Each value is copied once, so that a later log does not undo a user's edits.
  const appliedTags = filterValidTags(storedLog?.tags ?? {});
  const newTags = Object.entries(filterValidTags(log.tags)).filter(([key]) => !Object.hasOwn(appliedTags, key));
  editCall(callId, {
    tags: { ...Object.fromEntries(newTags), ...getCallTags(callId) },
    startedAt: log.t0_utc && !storedLog?.t0_utc ? Date.parse(log.t0_utc) : undefined,
  });
}

/** Adds the stated caller channels to `call.alignment`, and returns the result. */
export function storeAlignment(call: Call, { callerChannel, defaultCallerChannel }: IncomingCall): Call["alignment"] {
  const alignment = {
    ...call.alignment,
    ...(callerChannel !== undefined && { caller_channel: callerChannel }),
    ...(defaultCallerChannel !== undefined && { default_caller_channel: defaultCallerChannel }),
  };
  updateCall(call.id, { alignment });
  return alignment;
}
