import { formatCount } from "@/lib/shared/format";

/** What a file or directory name says about its call, apart from the kind of file. */
export interface ParsedName {
  /** The identifying tokens in order, without zero padding. Empty for a name such as `recording`. */
  key: string;
  /** Identifying words, without counter labels such as `scenario`. */
  words: string[];
  numbers: string[];
  /** Hashes, UUIDs and long numbers. */
  ids: string[];
  timestamp?: { epochMs: number; hasTime: boolean };
  /** Every word, including those for the kind of file. */
  allWords: string[];
}

const toSet = (words: string) => new Set(words.split(/\s+/));

/** Words for a kind or format of file, which do not identify a call. Plurals match too. */
const KIND_WORDS = toSet(
  `audio recording recorded rec record sound voice media wav wave mp3 flac ogg m4a stereo mono dual mixed merged combined
  transcript transcription transcribed conversation convo dialog dialogue chat message turn log event subtitle caption
  text txt json jsonl csv srt vtt md vcon stt asr whisper diarized metadata meta info detail
  call session file data export output out result artifact eval raw full final clean cleaned`,
);
const COUNTER_LABELS = toSet("scenario scn test case run sample no num id");

const DATE = /((?:19|20)\d\d)([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])/;
const TIME = /(?:[t_ -]|[_ ]at[_ ])?([01]\d|2[0-3])[-_.:h]?([0-5]\d)(?:[-_.:m]?([0-5]\d)(?:\.\d+|[-_]\d{3}(?=z))?)?z?/;
const TIMESTAMP = new RegExp(`(?<![\\da-z])${DATE.source}(?:${TIME.source})?(?![\\da-z])`);
const YEAR_LAST_DATE = /(?<![\da-z])(\d\d)([-_.])(\d\d)\2(20\d\d)(?![\da-z])/;
/** Seconds or milliseconds from 2017 to 2033. */
const EPOCH = /(?<![\da-z])(1[5-9]\d{8})(\d{3})?(?![\da-z])/;
const UUID = /[\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}/g;
const MIN_ID_DIGITS = 6;
/** Words that agree in this many letters, as `cancel` and `cancellation` do, count as one. */
const WORD_STEM_LENGTH = 6;

/** One file of a call can be timestamped at its start, and another at its end. */
const TIMESTAMP_TOLERANCE_MS = 10 * 60_000;
const DAY_MS = 86_400_000;

const isKindWord = (word: string) => KIND_WORDS.has(word) || KIND_WORDS.has(word.replace(/s$/, ""));

export function parseName(name: string): ParsedName {
  const parsed: ParsedName = { key: "", words: [], numbers: [], ids: [], allWords: [] };
  const keyParts: string[] = [];
  const text = name
    .normalize("NFKC")
    .replace(/(?<![\p{L}\d])[A-Z]?[a-z]{2,}(?:[A-Z][a-z]{2,})+/gu, (words) => words.replace(/\B[A-Z]/g, " $&"))
    .toLowerCase()
    .replace(UUID, (uuid) => ` ${uuid.replace(/[-_]/g, "")} `)
    .replace(YEAR_LAST_DATE, (_, first, _separator, second, year) =>
      Number(first) > 12 ? `${year}-${second}-${first}` : `${year}-${first}-${second}`,
    )
    .replace(EPOCH, (_, seconds, milliseconds = "000") => {
      parsed.timestamp = { epochMs: Number(seconds + milliseconds), hasTime: true };
      return " ";
    })
    .replace(TIMESTAMP, (_, year, _separator, month, day, hour, minute, second = "00") => {
      const time = hour ? `${hour}:${minute}:${second}` : "00:00";
      parsed.timestamp ??= { epochMs: Date.parse(`${year}-${month}-${day}T${time}Z`), hasTime: Boolean(hour) };
      return " ";
    });

  for (const token of (text.match(/[^\s_.,;:#()[\]{}+=@~-]+/gu) ?? []).flatMap(splitCounter)) {
    const number = /^\d+$/.test(token) ? token.replace(/^0+(?=\d)/, "") : undefined;
    if (number && number.length < MIN_ID_DIGITS) parsed.numbers.push(number);
    else if (/\d/.test(token) && !isKindWord(token)) parsed.ids.push(token);
    else {
      parsed.allWords.push(token);
      if (isKindWord(token)) continue;
      if (!COUNTER_LABELS.has(token)) parsed.words.push(token);
    }
    keyParts.push(number ?? token);
  }
  if (parsed.timestamp) keyParts.push(`@${parsed.timestamp.epochMs}`);
  parsed.key = keyParts.join(" ");
  return parsed;
}

/** Splits `call03`, `s2` and `03b` at the number. A token that can be a hash, such as `ab123`, stays whole. */
function splitCounter(token: string): string[] {
  const [, prefix = "", digits, suffix = ""] = /^(\p{L}*)(\d+)(\p{L}*)$/u.exec(token) ?? [];
  if (!digits || isKindWord(token)) return [token];
  const isCounter = token.length <= 3 || isKindWord(prefix) || (digits.length <= 4 && !/^[\da-f]+$/.test(token));
  return isCounter || COUNTER_LABELS.has(prefix) ? [prefix, digits, suffix].filter(Boolean) : [token];
}

/** Whether a directory groups files by kind, as `recordings` and `Call Transcripts` do, instead of by call. */
export function isKindDirectory(name: string): boolean {
  return name !== "" && parseName(name).key === "";
}

/** Ids are comparable if one scheme made both. Twilio's recording and call SIDs differ only in their prefix. */
const getIdScheme = (id: string) => `${/^([a-z]{2})[\da-f]{32}$/.exec(id)?.[1] ?? ""}${id.length}`;

const isSubset = (subset: string[], superset: string[]) =>
  subset.every((word) =>
    superset.some((other) => other.slice(0, WORD_STEM_LENGTH) === word.slice(0, WORD_STEM_LENGTH)),
  );

/** Whether both names have a counter, or an id of one scheme, and these differ. */
export function hasIdConflict(a: ParsedName, b: ParsedName): boolean {
  if (a.numbers.length > 0 && b.numbers.length > 0 && a.numbers.join() !== b.numbers.join()) return true;
  const schemesOnlyInB = b.ids.filter((id) => !a.ids.includes(id)).map(getIdScheme);
  return a.ids.some((id) => !b.ids.includes(id) && schemesOnlyInB.includes(getIdScheme(id)));
}

export function hasWordConflict(a: ParsedName, b: ParsedName): boolean {
  return !isSubset(a.words, b.words) && !isSubset(b.words, a.words);
}

export function hasTimestampConflict(
  { timestamp: a }: ParsedName,
  { timestamp: b }: ParsedName,
  toleranceMs = TIMESTAMP_TOLERANCE_MS,
): boolean {
  if (!a || !b) return false;
  if (a.hasTime && b.hasTime) return Math.abs(a.epochMs - b.epochMs) > toleranceMs;
  return Math.floor(a.epochMs / DAY_MS) !== Math.floor(b.epochMs / DAY_MS);
}

const MAX_LISTED_FILES = 4;

/** Such as "a.txt, b.txt, c.txt, d.txt and 12 more". */
export function formatFileList(paths: string[]): string {
  const omittedCount = paths.length - MAX_LISTED_FILES;
  return (
    paths.slice(0, MAX_LISTED_FILES).join(", ") + (omittedCount > 0 ? ` and ${formatCount(omittedCount)} more` : "")
  );
}
