import { getFileKind, hasGeneralPurposeExtension, splitPath } from "../file-kinds";
import type { FileSummary } from "../types";
import { EntryFactory, type RecordingEntry, type TextEntry } from "./entries";
import {
  createDirectoryRule,
  EXACT_RULES,
  isDocument,
  isNamedTranscript,
  isPossiblePair,
  NAME_RULES,
  PARTIAL_RULES,
} from "./rules";
import { compareTexts, TextMatcher } from "./text-matcher";

/** The files of one call. */
export interface CallFiles<T> {
  name: string;
  audio?: T;
  callerAudio?: T;
  agentAudio?: T;
  /** The raw chunks of a Google ADK session, with their metadata files. */
  chunks?: T[];
  log?: T;
  /** JSON with the call's id and start time, and no turns. */
  metadata?: T;
  /** A person's transcript. */
  reference?: T;
}

export interface Pairing<T> {
  calls: CallFiles<T>[];
  /** Zips, whose contents are paired once unpacked. */
  archives: T[];
  ignored: T[];
  /** For each recording without a log, the unpaired logs that could be its own. */
  candidates: Map<CallFiles<T>, T[]>;
  /** The calls whose log matched by duration alone. */
  pairedByDuration: Set<CallFiles<T>>;
  /** The ignored recordings that were derived from an ADK session's chunks, each with that session. */
  mixdowns: Map<T, CallFiles<T>>;
}

const MAX_CANDIDATES = 20;

/**
 * Groups files into calls by their paths and by what `getSummary` knows of their content. It reads no file, and the
 * pairs do not depend on the order of `files`.
 */
export function pairFiles<T extends { path: string }>(
  files: readonly T[],
  getSummary: (file: T) => FileSummary | undefined = () => undefined,
): Pairing<T> {
  const {
    audio = [],
    chunk = [],
    log = [],
    archive = [],
    other = [],
  } = Object.groupBy(files, ({ path }) => getFileKind(path) ?? "other");
  const factory = new EntryFactory(getSummary);
  const { recordings, mixdowns } = factory.createRecordings(audio, chunk);
  const recordingStems = new Set(recordings.map(({ stem }) => stem));
  const texts = log.map((file) => factory.createText(file, recordingStems));
  const {
    log: logs = [],
    unmapped = [],
    unreadable = [],
    metadata = [],
    reference = [],
  } = Object.groupBy(texts, classifyText);

  const allRules = [...NAME_RULES, ...PARTIAL_RULES, createDirectoryRule(recordings)];
  const metadataMatcher = new TextMatcher(recordings, "metadata");
  const logMatcher = new TextMatcher(recordings, "log");
  // Metadata goes first because it can name the transcript, and again because the transcript can state its id.
  metadataMatcher.applyRules(metadata, allRules);
  logMatcher.applyRules(logs, NAME_RULES);
  logMatcher.applyRules([...logs, ...unmapped], allRules);
  const timedRecordings = logMatcher.applyDurations([...logs, ...unmapped]);
  // A log that cannot be read is paired last, so that its error is reported unless a readable one exists.
  const brokenLogs = unreadable.filter(({ path }) => !hasGeneralPurposeExtension(path));
  logMatcher.applyRules(brokenLogs, EXACT_RULES);
  logMatcher.applyRules([...unreadable.filter(isNamedTranscript), ...brokenLogs.filter(isNamedLog)], allRules);
  const usedLogs = new Set(recordings.map(({ call }) => call.log));
  const otherMetadata = unreadable.filter(({ file, summary }) => summary.hasMetadata && !usedLogs.has(file));
  metadataMatcher.applyRules(metadata, allRules);
  metadataMatcher.applyRules(otherMetadata, NAME_RULES);
  const referenceMatcher = new TextMatcher(recordings, "reference");
  referenceMatcher.applyRules(reference, allRules);

  const unpairedLogs = [...logs, ...unmapped].filter((text) => !logMatcher.isClaimed(text) && !isDocument(text));
  const logOnlyCalls = createLogOnlyCalls(
    // Among recordings, `Label: text` lines with no known speaker are more often notes than a transcript.
    unpairedLogs.filter(
      (text) => text.summary.content !== "unmapped" || isNamedTranscript(text) || recordings.length === 0,
    ),
  );
  new TextMatcher(logOnlyCalls, "metadata").applyRules(
    metadata.filter((text) => !metadataMatcher.isClaimed(text)),
    NAME_RULES,
  );
  new TextMatcher(logOnlyCalls, "reference").applyRules(
    reference.filter((text) => !referenceMatcher.isClaimed(text)),
    NAME_RULES,
  );

  const calls = [...recordings, ...logOnlyCalls].map(({ call }) => call);
  const usedFiles = new Set(calls.flatMap(listCallFiles));
  return {
    calls,
    archives: archive,
    ignored: [...other, ...mixdowns.keys(), ...log.filter((file) => !usedFiles.has(file))],
    candidates: findCandidates(recordings, unpairedLogs, logMatcher),
    pairedByDuration: new Set(timedRecordings.map(({ call }) => call)),
    mixdowns,
  };
}

export function listCallFiles<T>(call: CallFiles<T>): T[] {
  return [...getRecordingFiles(call), call.log, call.metadata, call.reference].filter((file) => file !== undefined);
}

export function getRecordingFiles<T>({ audio, callerAudio, agentAudio, chunks = [] }: CallFiles<T>): T[] {
  return [audio, callerAudio, agentAudio, ...chunks].filter((file) => file !== undefined);
}

export function hasRecording(call: CallFiles<unknown>): boolean {
  return Boolean(call.audio ?? call.callerAudio ?? call.agentAudio ?? call.chunks);
}

/** Returns `call` with `convert` applied to each of its files. */
export function mapCallFiles<T, Result>(call: CallFiles<T>, convert: (file: T) => Result): CallFiles<Result> {
  const { name, chunks, ...files } = call;
  const converted = Object.entries(files).flatMap(([role, file]) => (file ? [[role, convert(file)]] : []));
  return { name, ...Object.fromEntries(converted), ...(chunks && { chunks: chunks.map(convert) }) };
}

function classifyText({ isReference, summary, extension, ownName }: TextEntry<unknown>) {
  if (isReference) return "reference";
  return summary.content ?? (extension === "json" && ownName.allWords.includes("metadata") ? "metadata" : "log");
}

const isNamedLog = ({ ownName }: TextEntry<unknown>) =>
  /^(log|events|vcon|session)$/.test(ownName.allWords.at(-1) ?? "");

/** One call for each name, with the preferred format as its log. */
function createLogOnlyCalls<T>(logs: TextEntry<T>[]): RecordingEntry<T>[] {
  return [...Map.groupBy(logs, ({ directoryKey, stem }) => `${directoryKey}/${stem}`)].flatMap(([identity, texts]) =>
    texts
      .sort(compareTexts)
      .slice(0, 1)
      .map((text) => ({
        ...text,
        identity,
        linkedKeys: [],
        call: { name: splitPath(text.path).stem, log: text.file },
      })),
  );
}

function findCandidates<T>(recordings: RecordingEntry<T>[], unpairedLogs: TextEntry<T>[], matcher: TextMatcher<T>) {
  const logsByScope = Map.groupBy(unpairedLogs, ({ scope }) => scope);
  const candidates = new Map<CallFiles<T>, T[]>();
  for (const recording of recordings.filter(({ call }) => !call.log)) {
    const ambiguous = matcher.candidates.get(recording)?.filter((text) => !matcher.isClaimed(text)) ?? [];
    const nearby = logsByScope.get(recording.scope)?.slice(0, MAX_CANDIDATES) ?? [];
    const texts = ambiguous.length > 0 ? ambiguous : nearby.filter((text) => isPossiblePair(recording, text));
    if (texts.length > 0)
      candidates.set(
        recording.call,
        texts.map(({ file }) => file),
      );
  }
  return candidates;
}
