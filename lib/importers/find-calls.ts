import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, normalize, parse, resolve } from "node:path";
import { getErrorMessage, isInputError } from "@/lib/shared/errors";
import { getFileKind } from "./file-kinds";
import { getDecodableLocation } from "./headerless-audio";
import { isKindDirectory } from "./pairing/file-names";
import { findNeighbors } from "./pairing/find-neighbors";
import { type CallFiles, getRecordingFiles, listCallFiles, mapCallFiles, pairFiles } from "./pairing/pair-files";
import { pairStoredFiles } from "./pairing/pair-stored-files";
import type { StoredFile } from "./stored-file";
import type { TranscriptMapping } from "./types";

export interface FoundCall {
  files: CallFiles<StoredFile>;
  /** Whether one of its files was an argument, and not merely found in a directory. */
  named: boolean;
  /** For a recording without a log, the paths of the logs that could be its own. */
  candidates: string[];
  isPairedByDuration: boolean;
}

export interface FoundCalls {
  calls: FoundCall[];
  /** Files in the directories that belong to no call. */
  unpaired: string[];
  /** Paths that could not be read, each with the cause. */
  problems: string[];
}

/** `path` is absolute, so that pairing does not depend on how an argument was spelled. */
interface FoundFile extends StoredFile {
  displayPath: string;
}

const createFile = (path: string, location = path): FoundFile => ({ path: resolve(path), location, displayPath: path });

/** The calls in these files, directories and zips. A file argument is also paired with the files around it. */
export async function findCalls(
  paths: readonly string[],
  scratchDirectory: string,
  mapping?: TranscriptMapping,
): Promise<FoundCalls> {
  const problems: string[] = [];
  const { namedPaths, files, neighbors } = await listInputs(paths, problems);
  for (const zip of files.filter(({ path }) => getFileKind(path) === "archive")) {
    try {
      const entries = await (await import("./unpack")).unpackZip(toStoredFile(zip), scratchDirectory);
      for (const { path, location } of entries) files.push(createFile(path, location));
    } catch (error) {
      problems.push(getErrorMessage(error));
    }
  }

  const requestedFiles = new Set(files);
  const isRequested = (file: FoundFile) => requestedFiles.has(file);
  const isNamed = ({ path }: FoundFile) => namedPaths.has(path);
  const allFiles = [...files, ...neighbors];
  // One recording among thousands must not cost reading the logs of all the others.
  const otherCalls =
    neighbors.length === 0
      ? []
      : pairFiles(allFiles).calls.filter((call) => call.audio && !listCallFiles(call).some(isRequested));
  const pairing = await pairStoredFiles(allFiles, {
    mapping,
    unreadFiles: new Set(otherCalls.flatMap(listCallFiles)),
    getDurationMs: (file) => probeDurationMs(file, scratchDirectory),
  });

  const sessions = new Set([...pairing.mixdowns].filter(([file]) => isRequested(file)).map(([, call]) => call));
  const hasRequestedRecording = (call: CallFiles<FoundFile>) =>
    sessions.has(call) || getRecordingFiles(call).some(isRequested);
  const coveredFiles = new Set(pairing.calls.filter(hasRequestedRecording).flatMap(listCallFiles));
  const calls = pairing.calls.filter(
    (call) =>
      hasRequestedRecording(call) || listCallFiles(call).some((file) => isRequested(file) && !coveredFiles.has(file)),
  );
  // A named file is tried as a recording whatever its extension. A named text file is tried if nothing else is left.
  const triedFiles = pairing.ignored.filter((file) => {
    const kind = getFileKind(file.path);
    return isNamed(file) && (kind === undefined || (kind === "log" && calls.length === 0));
  });
  const triedCalls = triedFiles.map((file) => ({
    name: parse(file.path).name,
    [getFileKind(file.path) ?? "audio"]: file,
  }));
  return {
    calls: [...calls, ...triedCalls].map((call: CallFiles<FoundFile>) => ({
      files: mapCallFiles(call, toStoredFile),
      named: listCallFiles(call).some(isNamed),
      candidates: pairing.candidates.get(call)?.map(({ displayPath }) => displayPath) ?? [],
      isPairedByDuration: pairing.pairedByDuration.has(call),
    })),
    unpaired: [...new Set(pairing.ignored).difference(new Set(triedFiles))]
      .filter(isRequested)
      .map(({ displayPath }) => displayPath),
    problems,
  };
}

const toStoredFile = ({ displayPath, location }: FoundFile): StoredFile => ({ path: displayPath, location });

async function listInputs(paths: readonly string[], problems: string[]) {
  const namedPaths: string[] = [];
  const walkedPaths: string[][] = [];
  const searchDirectories = new Set<string>();
  for (const path of paths.map((input) => normalize(input))) {
    try {
      const isDirectory = (await stat(path)).isDirectory();
      if (isDirectory) walkedPaths.push(await listDirectory(path, problems));
      else namedPaths.push(path);
      if (!isDirectory && getFileKind(path) !== "archive") searchDirectories.add(dirname(path));
      if (isDirectory && isRecordingDirectory(basename(resolve(path)))) searchDirectories.add(path);
    } catch (error) {
      problems.push(describeError(path, error));
    }
  }
  const neighborPaths = await Promise.all(
    [...searchDirectories].map(async (directory) => {
      // The chunks of an ADK session replace its mono `<session>.wav`.
      const artifacts = await listDirectory(join(directory, "artifacts"), []).catch(() => []);
      return [...(await findNeighbors(directory)), ...artifacts.filter((path) => getFileKind(path) === "chunk")];
    }),
  );
  const seenPaths = new Set<string>();
  const createNewFiles = (inputs: string[]) =>
    inputs.map((path) => createFile(path)).filter(({ path }) => !seenPaths.has(path) && seenPaths.add(path));
  return {
    namedPaths: new Set(namedPaths.map((path) => resolve(path))),
    files: createNewFiles([...namedPaths, ...walkedPaths.flat()]),
    neighbors: createNewFiles(neighborPaths.flat()),
  };
}

const isRecordingDirectory = (name: string) => isKindDirectory(name) && /recording|audio|wav|mp3/i.test(name);

/** Links to files are followed. Links to directories are not, as they can form a cycle. */
async function listDirectory(directory: string, problems: string[]): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  const files: string[][] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(directory, entry.name);
    try {
      if (entry.isDirectory()) {
        if (!/^(\.(?!adk$)|node_modules$)/.test(entry.name)) files.push(await listDirectory(path, problems));
      } else if (
        !entry.name.startsWith(".") &&
        (entry.isFile() || (getFileKind(path) && (await stat(path)).isFile()))
      ) {
        files.push([path]);
      }
    } catch (error) {
      problems.push(describeError(path, error));
    }
  }
  return files.flat();
}

/** Undefined for a recording that cannot be opened, which is reported when its call is read. */
async function probeDurationMs(file: StoredFile, scratchDirectory: string): Promise<number | undefined> {
  const { AudioFile } = await import("@/lib/eval/audio/audio-file");
  try {
    const audioFile = new AudioFile(await getDecodableLocation(file, scratchDirectory));
    try {
      return audioFile.estimateDurationMs();
    } finally {
      audioFile.close();
    }
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

function describeError(path: string, error: unknown): string {
  const isMissing = error instanceof Error && "code" in error && error.code === "ENOENT";
  return `${path}: ${isMissing ? "There is no such file or folder." : getErrorMessage(error)}`;
}
