import type { CallLog } from "@/lib/eval/call-log";
import type { CallOrigin } from "@/lib/eval/call-types";
import type { Priority } from "@/lib/server/jobs/queue";
import type { StagedFile } from "@/lib/server/staging";
import type { OriginalFile } from "@/lib/worker/protocol";
import type { CallEdit } from "./edit";

export interface IncomingCall extends CallEdit {
  /** Shown when the call has no id. Never part of its identity. */
  name: string;
  audio?: { audio: StagedFile } | { caller: StagedFile; agent: StagedFile };
  log?: CallLog | null;
  /** In place of `log.source`. */
  source?: string;
  /** The call's id at `source`. Overrides `log.call_id`. */
  externalId?: string;
  /** The id of a stored call whose missing log or recording this is. */
  into?: number;
  /** Sent instead of `audio` when the server should already have the recording. */
  audioHash?: string;
  /** The caller's channel, as stated for this call. */
  callerChannel?: number;
  /** The caller's channel that is configured for the source. */
  defaultCallerChannel?: number;
  origin: CallOrigin;
  priority: Priority;
}

export function listAudioFiles({ audio }: IncomingCall): [OriginalFile, StagedFile][] {
  return Object.entries(audio ?? {}) as [OriginalFile, StagedFile][];
}

/** The SHA-256 of each file in `incoming.audio`, joined with "+". Null if there is no audio. */
export function getAudioHash(incoming: IncomingCall): string | null {
  const hashes = listAudioFiles(incoming).map(([, file]) => file.sha256);
  return hashes.join("+") || null;
}
