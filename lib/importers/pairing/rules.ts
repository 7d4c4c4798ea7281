import { getFileKind, splitPath } from "../file-kinds";
import type { PathKeys, RecordingEntry, TextEntry } from "./entries";
import { hasIdConflict, hasTimestampConflict, hasWordConflict, parseName } from "./file-names";

type Recording = RecordingEntry<unknown>;
type Text = TextEntry<unknown>;

/** A recording and a text file are candidates for each other if they share a key and are compatible. */
export interface PairingRule {
  getRecordingKeys(recording: Recording): string[];
  getTextKeys(text: Text): string[];
  isCompatible?(recording: Recording, text: Text): boolean;
}

/** From this length, an id with letters is unique across directories. */
const GLOBAL_ID_LENGTH = 8;
/** The difference between the times at which a recorder and a logger name their files. */
const START_TOLERANCE_MS = 15_000;

const DOCUMENT_WORD =
  /^(readme|licen[cs]e|changelog|todo|doc|note|report|bug|issue|finding|summar(y|ie)|analys[ie]|review|evaluation|score|feedback|prompt|persona|script|plan|config|requirement|expected)s?$|^scenarios$/;

export const isNamedTranscript = ({ pathWords }: Text) => pathWords.some((word) => word.startsWith("transcri"));

/** Whether the path marks a report or note, which can quote a call's turns without being its transcript. */
export function isDocument(text: Text, recording?: Recording): boolean {
  const { content, preview } = text.summary;
  const isPlatformLog = content === "log" && !preview;
  if (isPlatformLog || text.ownName.allWords.some((word) => word.startsWith("transcri"))) return false;
  const isBesideRecording = text.directory === recording?.directory;
  return (isBesideRecording ? text.ownName.allWords : text.pathWords).some(
    (word) => DOCUMENT_WORD.test(word) && !recording?.name.allWords.includes(word),
  );
}

function createRule(getKeys: (entry: PathKeys) => string[], isCompatible?: PairingRule["isCompatible"]): PairingRule {
  return { getRecordingKeys: getKeys, getTextKeys: getKeys, isCompatible };
}

function hasCompatibleNames(recording: Recording, text: Text): boolean {
  const conflicts = [hasIdConflict, hasWordConflict, hasTimestampConflict];
  return !isDocument(text, recording) && !conflicts.some((hasConflict) => hasConflict(recording.name, text.name));
}

const isGlobalId = (id: string) => id.length >= GLOBAL_ID_LENGTH && /\D/.test(id);
/** Names often hold only the start or the end of a long id. */
const getIdKeys = (ids: string[], scope: string) =>
  ids.flatMap((id) =>
    id.length >= GLOBAL_ID_LENGTH
      ? [id.slice(0, GLOBAL_ID_LENGTH), id.slice(-GLOBAL_ID_LENGTH), id]
      : [`${scope}/${id}`],
  );
const isAbbreviation = (short: string, id: string) =>
  short.length >= GLOBAL_ID_LENGTH && (id.startsWith(short) || id.endsWith(short));

const isFileName = (key: string) => getFileKind(key) !== undefined;
const getStatedFileKeys = (keys: string[], { directoryKey }: PathKeys) =>
  keys.filter(isFileName).map((path) => `${directoryKey}/${splitPath(path).stem.normalize().toLowerCase()}`);

function getStatedIdKeys(keys: string[], { scope, name }: PathKeys): string[] {
  const names = keys.map((key) => parseName(isFileName(key) ? splitPath(key).stem : key));
  return [name, ...names].flatMap(({ key, ids }) => (key ? [`${scope}/${key}`, ...ids.filter(isGlobalId)] : []));
}

const sameDirectoryAndStem = createRule(({ directory, stem }) => [`${directory}/${stem}`]);

const sameStem = createRule(({ directoryKey, stem }) => [`${directoryKey}/${stem}`]);

/** ADK stores a session's text apart from its audio, so the session id matches from any directory. */
const sameSessionId: PairingRule = {
  getRecordingKeys: ({ call, ownName }) => (call.chunks ? [ownName.key] : []),
  getTextKeys: ({ name }) => [name.key],
};

/** A header's `Recording: x.wav`, or a metadata file's path to the transcript. */
const statedFileName: PairingRule = {
  getRecordingKeys: (recording) => [
    `${recording.directoryKey}/${recording.stem}`,
    ...getStatedFileKeys(recording.linkedKeys, recording),
  ],
  getTextKeys: (text) => [
    `${text.directoryKey}/${text.stem}`,
    ...getStatedFileKeys(text.summary.pairingKeys ?? [], text),
  ],
  isCompatible: (recording, text) => !isDocument(text, recording),
};

const sameName = createRule(({ scope, name }) => [`${scope}/${name.key}`]);

function hasSharedCallId(recording: Recording, text: Text): boolean {
  const sharedIds = recording.name.ids.flatMap((id) =>
    text.name.ids.flatMap((other) =>
      id === other || isAbbreviation(other, id) ? [id] : isAbbreviation(id, other) ? [other] : [],
    ),
  );
  if (sharedIds.length === 0) return false;
  // A long number can be a phone number, so the rest of the names must agree.
  if (!sharedIds.some(isGlobalId)) return recording.scope === text.scope && hasCompatibleNames(recording, text);
  // The id can be an agent's. Counters then tell the calls apart, if both names follow one template.
  const getTemplate = ({ name }: PathKeys) => `${name.numbers.length} ${name.words}`;
  const textName = getTemplate(recording) === getTemplate(text) ? text.name : { ...text.name, numbers: [] };
  return isPossiblePair(recording, { ...text, name: textName });
}

const sharedId = createRule(({ scope, name }) => getIdKeys(name.ids, scope), hasSharedCallId);

const statedId: PairingRule = {
  getRecordingKeys: (recording) => getStatedIdKeys(recording.linkedKeys, recording),
  getTextKeys: (text) => getStatedIdKeys(text.summary.pairingKeys ?? [], text),
  isCompatible: isPossiblePair,
};

const sameWordsAndNumbers = createRule(
  ({ scope, name: { words, numbers } }) => (words.length + numbers.length > 0 ? [`${scope}/${numbers}/${words}`] : []),
  hasCompatibleNames,
);

const sameNumbers = createRule(
  ({ scope, name: { numbers } }) => (numbers.length > 0 ? [`${scope}/${numbers}`] : []),
  hasCompatibleNames,
);

/** Keys for the interval that holds the timestamp, offset by each of `offsets`. */
function getTimeKeys({ scope, name: { timestamp } }: PathKeys, offsets: number[]): string[] {
  if (!timestamp?.hasTime) return [];
  return offsets.map((offset) => `${scope}/${Math.floor(timestamp.epochMs / START_TOLERANCE_MS) + offset}`);
}

const sameStartTime: PairingRule = {
  getRecordingKeys: (recording) => getTimeKeys(recording, [0]),
  getTextKeys: (text) => getTimeKeys(text, [-1, 0, 1]),
  isCompatible: (recording, text) =>
    hasCompatibleNames(recording, text) && !hasTimestampConflict(recording.name, text.name, START_TOLERANCE_MS),
};

const isGeneric = ({ ownName }: PathKeys) => ownName.words.length + ownName.numbers.length === 0;

/** Every rule that compares whole names. Their matches hold even for a log that cannot be read. */
export const EXACT_RULES = [sameDirectoryAndStem, sameStem, sameSessionId];

export const NAME_RULES = [...EXACT_RULES, statedFileName, sameName];

export const PARTIAL_RULES = [sharedId, statedId, sameWordsAndNumbers, sameNumbers, sameStartTime];

/** Pairs the only recording of a directory with its only text file, if either name is generic or each call has a directory. */
export function createDirectoryRule(recordings: Recording[]): PairingRule {
  const recordingsByDirectory = Map.groupBy(recordings, ({ directoryKey }) => directoryKey);
  const soleDirectories = new Set(
    [...recordingsByDirectory]
      .filter(([, entries]) => entries.every(({ identity }) => identity === entries[0]?.identity))
      .map(([directoryKey]) => directoryKey),
  );
  const hasDirectoryPerCall = soleDirectories.size > 1 && soleDirectories.size === recordingsByDirectory.size;
  const isSoleSession = recordings.length === 1 && recordings[0]?.call.chunks !== undefined;
  return {
    getRecordingKeys: ({ directoryKey }) =>
      isSoleSession ? [""] : soleDirectories.has(directoryKey) ? [directoryKey] : [],
    getTextKeys: ({ directoryKey, ownName }) => (!isSoleSession ? [directoryKey] : ownName.key === "" ? [""] : []),
    isCompatible(recording, text) {
      const [ownRecording, ownText] = [
        { ...recording, name: recording.ownName },
        { ...text, name: text.ownName },
      ];
      if (isGeneric(recording) || isGeneric(text)) return hasCompatibleNames(ownRecording, ownText);
      return hasDirectoryPerCall && isNamedTranscript(text) && isPossiblePair(ownRecording, ownText);
    },
  };
}

/** Whether nothing in the paths rules out that `text` belongs to `recording`. */
export function isPossiblePair(recording: Recording, text: Text): boolean {
  return !isDocument(text, recording) && !hasIdConflict(recording.name, text.name);
}
