import { stat } from "node:fs/promises";
import { type AssembledCall, assembleCall } from "@/lib/importers/assemble";
import { type FoundCall, findCalls } from "@/lib/importers/find-calls";
import type { ImportOptions } from "@/lib/importers/import-options";
import { mergeMappings } from "@/lib/importers/mapping";
import { formatFileList } from "@/lib/importers/pairing/file-names";
import { hasRecording, listCallFiles } from "@/lib/importers/pairing/pair-files";
import { getErrorMessage, InputError, isInputError } from "@/lib/shared/errors";
import { formatPlural } from "@/lib/shared/format";
import { EXIT, printDiagnostic, setExitCode } from "./output";
import { createTemporaryDirectory } from "./process-lifetime";

export interface CallAtPath extends AssembledCall {
  path: string;
  /** Its index and the number of calls found, as "3/120". */
  position: string;
}

interface CallSearchOptions extends ImportOptions {
  /** A log to use in place of the one that pairs by name. */
  log?: string;
  /** Whether a log with a call id is accepted without its recording. */
  logAlone?: boolean;
}

/**
 * The calls in these files, directories and zips, read one at a time. An unusable file is
 * reported on standard error and sets the exit code, and the others are still yielded.
 */
export async function* readCallsAtPaths(
  paths: string[],
  { log, logAlone, ...options }: CallSearchOptions = {},
): AsyncGenerator<CallAtPath> {
  const temporaryDirectory = createTemporaryDirectory();
  const { calls, unpaired, problems } = await findCalls(
    paths,
    temporaryDirectory,
    mergeMappings(options.defaults?.mapping, options.mapping),
  );
  for (const problem of problems) reportInputError(problem);
  if (log !== undefined) await attachLog(calls, log);
  else if (unpaired.length > 0)
    printDiagnostic(
      `Left out ${formatPlural(unpaired.length, "file")} that no call needs: ${formatFileList(unpaired)}.`,
    );

  let found = problems.length > 0;
  for (const [index, { files, named, candidates, isPairedByDuration }] of calls.entries()) {
    const path = files.chunks ? files.name : (listCallFiles(files)[0]?.path ?? files.name);
    if (log === undefined && isPairedByDuration) printDiagnostic(`Paired ${path} with ${files.log?.path} by duration.`);
    if (log === undefined && candidates.length > 0) {
      printDiagnostic(`${path} has no certain log. It could be ${formatFileList(candidates)}. Choose one with --log.`);
    }
    try {
      const call = await assembleCall(files, temporaryDirectory, options);
      if (call.skipped) printDiagnostic(`Skipped ${path}: ${call.skipped}`);
      else if (call.audio || (logAlone && call.log?.call_id))
        yield { ...call, path, position: `${index + 1}/${calls.length}` };
      else throw new InputError(`${path}: This log (${call.format}) holds no audio, and no recording pairs with it.`);
      found = true;
    } catch (error) {
      const message = isInputError(error) && !files.chunks ? error.message : `${path}: ${getErrorMessage(error)}`;
      // A directory may hold JSON and text that belongs to no call.
      const expected = named || hasRecording(files);
      if (expected) reportInputError(message);
      else printDiagnostic(`Left out ${message}`);
      found ||= expected;
    }
  }
  if (!found) throw new InputError(`No recording was found in ${paths.join(", ")}.`);
}

async function attachLog(calls: FoundCall[], path: string): Promise<void> {
  if (calls.length > 1) throw new InputError(`--log is for one recording, and ${calls.length} were found.`);
  const log = await stat(path).catch(() => null);
  if (!log || log.isDirectory()) throw new InputError(`${path}: There is no such file.`);
  for (const { files } of calls) files.log = { path, location: path };
}

export function reportInputError(message: string): void {
  printDiagnostic(`hearsay: ${message}`);
  setExitCode(EXIT.badInput);
}
