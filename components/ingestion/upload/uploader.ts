import pLimit from "p-limit";
import { unwrapActionResult } from "@/components/ui/requests";
import { discardUploadsAction, ingestUploadsAction } from "@/lib/features/ingestion/actions";
import type { UploadOutcome } from "@/lib/features/ingestion/uploads/ingest-uploads";
import type { ReceivedFile } from "@/lib/features/ingestion/uploads/receive";
import { getFileKind } from "@/lib/importers/file-kinds";
import { getMaxFileBytes } from "@/lib/importers/limits";
import { listCallFiles, mapCallFiles } from "@/lib/importers/pairing/pair-files";
import { getErrorMessage } from "@/lib/shared/errors";
import { formatBytes } from "@/lib/shared/format";
import {
  type CallOptions,
  type DraftCall,
  getBaseName,
  getFatalProblem,
  getLogProblem,
  getStagedReference,
  isUploadFinished,
  type PairingChoice,
  type UploadFile,
} from "./draft";

/** Browsers open six connections to a server, and the pages need some. */
const MAX_CONCURRENT_UPLOADS = 3;
const MAX_CALLS_PER_ACTION = 20;
/** An action's body is limited, and one ADK session can be hundreds of files. */
const MAX_FILES_PER_ACTION = 1000;
const NOTIFY_INTERVAL_MS = 50;
const PATH_COLLATOR = new Intl.Collator("en", { numeric: true });

export interface ConfirmedCall extends DraftCall {
  key: number;
  options: CallOptions;
  outcome?: UploadOutcome;
}

/**
 * This tab's upload state. Files start uploading when dropped, and are ingested as calls once the user confirms them.
 */
export class Uploader {
  dropped: UploadFile[] = [];
  choices = new Map<UploadFile, PairingChoice>();
  confirmedCalls: ConfirmedCall[] = [];
  version = 0;

  private readonly limit = pLimit(MAX_CONCURRENT_UPLOADS);
  /** Files whose upload has not started, in upload order. */
  private queuedFiles = new Set<UploadFile>();
  private readonly listeners = new Set<() => void>();
  private notifyTimer: ReturnType<typeof setTimeout> | undefined;
  private ingesting = false;
  private nextKey = 0;

  constructor(private readonly onCallsAdded: () => void) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  add(picked: { path: string; blob: Blob }[]): void {
    const files = picked.map(({ path, blob }): UploadFile => ({ path, blob, bytes: blob.size, uploadedFraction: 0 }));
    // A browser lists a directory in no particular order.
    files.sort((a, b) => PATH_COLLATOR.compare(a.path, b.path));
    const paths = new Set(files.map(({ path }) => path));
    this.remove(this.dropped.filter(({ path }) => paths.has(path)));
    this.dropped = [...this.dropped, ...files];
    // Logs upload first, since they are small and pairing needs their content.
    for (const kind of ["log", "archive", "audio", "chunk"]) {
      for (const file of files.filter(({ path }) => getFileKind(path) === kind)) this.send(file);
    }
    this.notifyListeners();
  }

  choose(subject: UploadFile, choice: PairingChoice): void {
    this.choices = new Map(this.choices).set(subject, choice);
    this.notifyListeners();
  }

  remove(files: UploadFile[]): void {
    const removedFiles = new Set(files);
    this.dropped = this.dropped.filter((file) => !removedFiles.has(file));
    this.choices = new Map(
      [...this.choices].filter(([subject, { log }]) => !removedFiles.has(subject) && !(log && removedFiles.has(log))),
    );
    this.release(files);
    this.notifyListeners();
  }

  confirm(calls: DraftCall[], getOptions: (call: DraftCall) => CallOptions): void {
    this.confirmedCalls = [
      ...calls.map((call) => ({ ...call, options: getOptions(call), key: this.nextKey++ })),
      ...this.confirmedCalls,
    ];
    this.remove(this.dropped);
    // Reorders the queue by call, so that the first call is evaluated while the others upload.
    const orderedFiles = this.confirmedCalls.flatMap(({ files }) => listCallFiles(files));
    this.queuedFiles = new Set(orderedFiles.filter((file) => this.queuedFiles.has(file)));
    void this.ingestReady();
  }

  retry(call: ConfirmedCall): void {
    call.outcome = undefined;
    for (const file of listCallFiles(call.files)) this.send(file);
    this.notifyListeners();
  }

  /** Removes all confirmed calls from the list, and aborts their pending uploads. */
  clear(): void {
    const files = this.confirmedCalls.flatMap((call) => listCallFiles(call.files));
    this.confirmedCalls = [];
    this.release(files);
    this.notifyListeners();
  }

  private send(file: UploadFile): void {
    if (!file.blob) return;
    file.uploadedFraction = 0;
    file.received = undefined;
    file.error = undefined;
    this.queuedFiles.add(file);
    void this.limit(() => this.sendNext());
  }

  private async sendNext(): Promise<void> {
    const [file] = this.queuedFiles;
    if (!file?.blob) return;
    this.queuedFiles.delete(file);
    const { blob, path, bytes } = file;
    file.sending = new AbortController();
    try {
      if (bytes > getMaxFileBytes(path))
        throw new Error(`It is over the limit of ${formatBytes(getMaxFileBytes(path))}.`);
      const received = await sendFile(path, blob, file.sending.signal, (fraction) => {
        file.uploadedFraction = fraction;
        this.scheduleNotification();
      });
      file.uploadedFraction = 1;
      if (getFileKind(path) === "archive") {
        const zipEntries = received.map(
          (entry): UploadFile => ({ path: entry.path, bytes: entry.bytes, uploadedFraction: 1, received: entry }),
        );
        this.dropped = [...this.dropped.filter((other) => other !== file), ...zipEntries];
      } else file.received = received[0];
    } catch (error) {
      file.error = getErrorMessage(error).startsWith(path)
        ? getErrorMessage(error)
        : `${getBaseName(file)}: ${getErrorMessage(error)}`;
    }
    this.scheduleNotification();
    void this.ingestReady();
  }

  private async ingestReady(): Promise<void> {
    const ready = this.confirmedCalls.filter(
      ({ outcome, files }) => !outcome && listCallFiles(files).every(isUploadFinished),
    );
    if (this.ingesting || ready.length === 0) return;
    this.ingesting = true;
    const batch = selectNextBatch(ready);
    for (const call of batch) {
      const error = getFatalProblem(call);
      if (error) call.outcome = { error };
    }
    const usable = batch.filter(({ outcome }) => !outcome);
    const outcomes = await unwrapActionResult(ingestUploadsAction(usable.map(createRequest))).catch((error: unknown) =>
      usable.map(() => ({ error: getErrorMessage(error) })),
    );
    for (const [index, call] of usable.entries()) call.outcome = outcomes[index];

    this.release(batch.flatMap((call) => listCallFiles(call.files)));
    this.ingesting = false;
    this.notifyListeners();
    this.onCallsAdded();
    await this.ingestReady();
  }

  /** Aborts and deletes from the server those `files` that no pending call needs. */
  private release(files: UploadFile[]): void {
    const neededFiles = new Set(this.confirmedCalls.flatMap((call) => (call.outcome ? [] : listCallFiles(call.files))));
    const unusedFiles = files.filter((file) => !neededFiles.has(file));
    for (const file of unusedFiles) {
      this.queuedFiles.delete(file);
      file.sending?.abort();
    }
    const ids = unusedFiles.flatMap(({ received }) => received?.id ?? []);
    // If this fails, the server's periodic cleanup deletes them.
    if (ids.length > 0) discardUploadsAction(ids).catch(() => {});
  }

  private notifyListeners(): void {
    clearTimeout(this.notifyTimer);
    this.notifyTimer = undefined;
    this.version++;
    for (const listener of this.listeners) listener();
  }

  private scheduleNotification(): void {
    this.notifyTimer ??= setTimeout(() => this.notifyListeners(), NOTIFY_INTERVAL_MS);
  }
}

function selectNextBatch(ready: ConfirmedCall[]): ConfirmedCall[] {
  let fileCount = 0;
  return ready.slice(0, MAX_CALLS_PER_ACTION).filter((call, index) => {
    fileCount += listCallFiles(call.files).length;
    return index === 0 || fileCount <= MAX_FILES_PER_ACTION;
  });
}

function createRequest({ files, into, options }: ConfirmedCall) {
  // A batch can be confirmed before its text files are read, so one that was paired as a log may prove not to be.
  const { log } = files;
  const isMetadata = log?.received?.content === "metadata";
  const metadata = [files.metadata, log].find(
    (file) => file?.received?.content === "metadata" || file?.received?.hasMetadata,
  );
  const usableFiles = { ...files, metadata, log: isMetadata || getLogFailure({ files, options }) ? undefined : log };
  return { ...options, into, files: mapCallFiles(usableFiles, getStagedReference) };
}

/** Why a confirmed call's log is not sent. */
export function getLogFailure({
  files: { log },
  options,
}: Pick<ConfirmedCall, "files" | "options">): string | undefined {
  return getLogProblem(log) ?? (options.mapping ? undefined : log?.received?.problem);
}

/** Streams a file to the server. It uses XMLHttpRequest because fetch reports no upload progress. */
function sendFile(path: string, blob: Blob, signal: AbortSignal, onProgress: (fraction: number) => void) {
  return new Promise<ReceivedFile[]>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads?${new URLSearchParams({ path })}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else if (request.status === 0) reject(new Error("The connection closed before the upload finished."));
      else reject(new Error(request.response?.error ?? `The server answered ${request.status}.`));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(blob);
  });
}
