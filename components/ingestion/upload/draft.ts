import type { Tags } from "@/lib/eval/call-types";
import type { IncompleteCalls } from "@/lib/features/ingestion/queries/uploads";
import type { ReceivedFile } from "@/lib/features/ingestion/uploads/receive";
import { getFileKind, splitPath } from "@/lib/importers/file-kinds";
import type { ImportSettings } from "@/lib/importers/import-options";
import { parseName } from "@/lib/importers/pairing/file-names";
import {
  type CallFiles,
  getRecordingFiles,
  hasRecording,
  listCallFiles,
  type Pairing,
} from "@/lib/importers/pairing/pair-files";

export interface UploadFile {
  path: string;
  bytes: number;
  /** Absent for a file that the server took out of a zip. */
  blob?: Blob;
  /** The fraction of `bytes` that has been uploaded, from 0 to 1. */
  uploadedFraction: number;
  received?: ReceivedFile;
  error?: string;
  sending?: AbortController;
}

/** The user's override of the automatic pairing for one row. */
export interface PairingChoice {
  log?: UploadFile;
  into?: number;
}

/** What a user set for a call besides its files. */
export interface CallOptions extends ImportSettings {
  tags: Tags;
  startedAt?: number;
  source?: string;
  callerChannel?: number;
}

export interface DraftCall {
  /** The row's primary file: its recording, or its log if it has no recording. */
  subject: UploadFile;
  files: CallFiles<UploadFile>;
  /** The stored call that these files complete. */
  into?: number;
  /** The logs that could be the recording's own, where pairing chose none. */
  candidates?: UploadFile[];
  isPairedByDuration?: boolean;
}

export const needsRecording = (files: CallFiles<UploadFile>) =>
  !hasRecording(files) && !files.log?.received?.holdsAudio;

/** Builds the calls to add from the automatic pairing, overridden by `choices`. */
export function buildUploadDraft(
  dropped: UploadFile[],
  { calls: paired, archives, candidates, pairedByDuration }: Pairing<UploadFile>,
  choices: Map<UploadFile, PairingChoice>,
  stored?: IncompleteCalls,
) {
  const present = new Set(dropped);
  const chosen = new Set([...choices].flatMap(([subject, { log }]) => (present.has(subject) && log ? [log] : [])));

  const calls = paired.flatMap((files): DraftCall[] => {
    const [subject] = listCallFiles(files);
    if (!subject || chosen.has(subject)) return [];
    // Until a text file has been read, it can be a note as well as a log.
    if (!hasRecording(files) && !isUploadFinished(subject)) return [];
    const choice = choices.get(subject);
    if (!choice) {
      const hints = {
        candidates: candidates.get(files)?.filter((log) => !chosen.has(log)),
        isPairedByDuration: pairedByDuration.has(files),
      };
      return [{ subject, files, into: findCallIdByName(files, stored), ...hints }];
    }
    return [{ subject, files: hasRecording(files) ? { ...files, log: choice.log } : files, into: choice.into }];
  });
  const used = new Set([...calls.flatMap(({ files }) => listCallFiles(files)), ...archives]);
  const excludedFiles = dropped.filter((file) => !used.has(file));
  const logsWithoutRecording = calls.filter(({ files }) => !hasRecording(files)).map(({ subject }) => subject);
  return {
    calls,
    archives,
    excludedFiles,
    unpairedLogs: [
      ...logsWithoutRecording,
      ...excludedFiles.filter(({ path, received }) => getFileKind(path) === "log" && received?.content !== "metadata"),
    ],
  };
}

/** The id of the only stored call that has this name and lacks what `files` hold. The user confirms the match. */
function findCallIdByName(files: CallFiles<UploadFile>, stored?: IncompleteCalls): number | undefined {
  if (hasRecording(files) && files.log) return undefined;
  const names = [files.name, files.log?.received?.callId].map((name) => name?.toLowerCase());
  const candidates = hasRecording(files) ? stored?.lackingAudio : stored?.lackingLog;
  const matches = candidates?.filter(({ name }) => names.includes(name.toLowerCase()));
  return matches?.length === 1 ? matches[0]?.id : undefined;
}

export function getUploadedFraction(files: UploadFile[]): number {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  return total === 0
    ? 0
    : files.reduce((sum, { bytes, uploadedFraction }) => sum + bytes * uploadedFraction, 0) / total;
}

export const isUploadFinished = (file: UploadFile) => file.received !== undefined || file.error !== undefined;

export const getBaseName = ({ path }: UploadFile) => path.slice(path.lastIndexOf("/") + 1);

/** The file's name, with its directory where the name alone identifies no call, as in `X/recording.mp3`. */
export function getDisplayName(file: UploadFile): string {
  return parseName(splitPath(file.path).stem).key ? getBaseName(file) : file.path.split("/").slice(-2).join("/");
}

export const getStagedReference = ({ path, received }: UploadFile) => ({ path, id: received?.id ?? "" });

/** Why a file cannot serve as a log. One that only needs a mapping gets it in the dialog. */
export function getLogProblem(log: UploadFile | undefined): string | undefined {
  return log?.error ?? (log?.received?.content === "unmapped" ? undefined : log?.received?.problem);
}

/** The error that prevents storing the call. An unreadable log is fatal only if there is no recording. */
export function getFatalProblem({ files }: DraftCall): string | undefined {
  if (!hasRecording(files)) return getLogProblem(files.log);
  const recordingProblem = getRecordingFiles(files)
    .map(({ received }) => received?.problem)
    .find(Boolean);
  return recordingProblem ?? listCallFiles({ ...files, log: undefined }).find(({ error }) => error)?.error;
}

/** Whether a log has neither a recording nor an id under which it could wait for one. */
export function isUnidentifiedLog({ files, into }: DraftCall, source: string | undefined): boolean {
  if (!needsRecording(files) || into || getSkipReason(files)) return false;
  const { callId, hasLocalId } = files.log?.received ?? {};
  return !callId || (Boolean(hasLocalId) && !source);
}

/** Whether a row has an error, or lacks its recording or its log. */
export function needsAttention(call: DraftCall): boolean {
  const { files, into } = call;
  if (getFatalProblem(call) ?? getLogProblem(files.log)) return true;
  return !into && (!files.log || needsRecording(files));
}

export function getSkipReason(files: CallFiles<UploadFile>): string | undefined {
  return needsRecording(files) ? files.log?.received?.skipped : undefined;
}
