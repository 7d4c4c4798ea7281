import { LOG_EXTENSIONS } from "../file-kinds";
import type { RecordingEntry, TextEntry } from "./entries";
import { isNamedTranscript, isPossiblePair, type PairingRule } from "./rules";

type TextRole = "log" | "metadata" | "reference";
type Pair<T> = { recording: RecordingEntry<T>; text: TextEntry<T> };

/** A key that more pairs than this share identifies nothing. The limit keeps matching linear. */
const MAX_PAIRS_PER_KEY = 400;
/** Stated durations are rounded, and a logger starts and stops slightly apart from the recorder. */
const DURATION_TOLERANCE_MS = 2000;
/** A match is unique if no other file is within this tolerance. */
const DURATION_MARGIN_MS = 5000;
/** How long a recording can go on after its log's last timestamp. */
const MAX_TRAILING_MS = 30_000;
/** More logs than this with similar durations cannot be told apart. */
const MAX_SIMILAR_DURATIONS = 50;

function isWithinDuration({ recording, text: { summary } }: Pair<unknown>, toleranceMs: number): boolean {
  const trailingMs = (recording.durationMs ?? Infinity) - (summary.durationMs ?? 0);
  return trailingMs >= -toleranceMs && trailingMs <= toleranceMs + (summary.isDurationImplied ? MAX_TRAILING_MS : 0);
}

/** Assigns text files to recordings in one role, accepting only matches that are unique in both directions. */
export class TextMatcher<T> {
  /** For each recording, the text files that a rule matched ambiguously. */
  readonly candidates = new Map<RecordingEntry<T>, TextEntry<T>[]>();
  /** The text files that belong to a recording, including those that lost to a better file. */
  private readonly owners = new Map<TextEntry<T>, string>();

  constructor(
    private readonly recordings: RecordingEntry<T>[],
    private readonly role: TextRole,
  ) {}

  isClaimed(text: TextEntry<T>): boolean {
    return this.owners.has(text);
  }

  /**
   * Applies `rules` in order. Files that are paired already still count as competitors: two files are not a pair
   * merely because they are the last that share a key.
   */
  applyRules(texts: TextEntry<T>[], rules: PairingRule[]): void {
    for (const rule of rules) {
      if (texts.every((text) => this.isClaimed(text))) return;
      const pairs = this.findPairs(texts, rule);
      this.assign(this.selectUnique(pairs));
    }
  }

  /** Pairs the remaining files of each scope by duration, and returns the recordings that were paired. */
  applyDurations(texts: TextEntry<T>[]): RecordingEntry<T>[] {
    const getKey = (scope: string, durationMs = 0, offset = 0) =>
      `${scope}/${Math.floor(durationMs / (MAX_TRAILING_MS + DURATION_MARGIN_MS)) + offset}`;
    const timedTexts = texts.filter((text) => !this.isClaimed(text) && text.summary.durationMs);
    const textsByKey = Map.groupBy(timedTexts, ({ scope, summary }) => getKey(scope, summary.durationMs));
    if ([...textsByKey.values()].some(({ length }) => length > MAX_SIMILAR_DURATIONS)) return [];
    const pairs = this.recordings
      .filter(({ call, durationMs }) => durationMs && !call[this.role])
      .flatMap((recording) =>
        [-1, 0, 1]
          .flatMap((offset) => textsByKey.get(getKey(recording.scope, recording.durationMs, offset)) ?? [])
          .map((text) => ({ recording, text })),
      )
      .filter((pair) => isWithinDuration(pair, DURATION_MARGIN_MS) && isPossiblePair(pair.recording, pair.text));
    const matches = this.selectUnique(pairs).filter((pair) => isWithinDuration(pair, DURATION_TOLERANCE_MS));
    this.assign(matches);
    return matches.map(({ recording }) => recording);
  }

  private findPairs(texts: TextEntry<T>[], rule: PairingRule): Pair<T>[] {
    const textsByKey = indexByKeys(texts, rule.getTextKeys);
    return [...indexByKeys(this.recordings, rule.getRecordingKeys)].flatMap(([key, recordings]) => {
      const keyTexts = textsByKey.get(key) ?? [];
      if (keyTexts.length === 0 || recordings.length * keyTexts.length > MAX_PAIRS_PER_KEY) return [];
      const pairs = recordings.flatMap((recording) =>
        keyTexts.filter((text) => rule.isCompatible?.(recording, text) ?? true).map((text) => ({ recording, text })),
      );
      return this.selectUnique(pairs);
    });
  }

  /** The pairs whose text file has one recording and whose recording has one text file, in any number of formats. */
  private selectUnique(pairs: Pair<T>[]): Pair<T>[] {
    if (pairs.length <= 1) return pairs;
    const pairsByText = Map.groupBy(pairs, ({ text }) => text);
    return [...Map.groupBy(pairs, ({ recording }) => recording)].flatMap(([recording, ownPairs]) => {
      const texts = [...new Set(ownPairs.map(({ text }) => text))].sort(compareTexts);
      const isExclusive = texts.every((text) =>
        pairsByText.get(text)?.every((pair) => pair.recording.identity === recording.identity),
      );
      if (isExclusive && isOneTextInSeveralFormats(texts)) return texts.map((text) => ({ recording, text }));
      if (!this.candidates.has(recording)) this.candidates.set(recording, texts);
      return [];
    });
  }

  /** `pairs` lists each recording's preferred text file first. */
  private assign(pairs: Pair<T>[]): void {
    const isAvailable = ({ recording, text }: Pair<T>) =>
      (this.owners.get(text) ?? recording.identity) === recording.identity;
    for (const { recording, text } of pairs.filter(isAvailable)) {
      this.owners.set(text, recording.identity);
      if (recording.call[this.role]) continue;
      recording.call[this.role] = text.file;
      recording.linkedKeys.push(text.path, ...(text.summary.pairingKeys ?? []));
    }
  }
}

function indexByKeys<Entry>(entries: Entry[], getKeys: (entry: Entry) => string[]): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of entries) {
    for (const key of new Set(getKeys(entry))) {
      const keyEntries = index.get(key);
      if (keyEntries) keyEntries.push(entry);
      else index.set(key, [entry]);
    }
  }
  return index;
}

/** Sorts the preferred log first. */
export function compareTexts(a: TextEntry<unknown>, b: TextEntry<unknown>): number {
  return compareFormats(a, b) || (a.path < b.path ? -1 : 1);
}

function compareFormats(a: TextEntry<unknown>, b: TextEntry<unknown>): number {
  const extensionOrder = LOG_EXTENSIONS.indexOf(a.extension) - LOG_EXTENSIONS.indexOf(b.extension);
  return extensionOrder || Number(isNamedTranscript(b)) - Number(isNamedTranscript(a));
}

/** Whether the sorted `texts` have one name and a clear first. `t-1.txt` and `t-01.txt` can be different calls. */
function isOneTextInSeveralFormats(texts: TextEntry<unknown>[]): boolean {
  const [first, second] = texts;
  if (!first || !second) return true;
  const hasOneName = texts.every(({ scope, name }) => scope === first.scope && name.key === first.name.key);
  const getDigits = ({ stem }: TextEntry<unknown>) => stem.match(/\d+/g)?.join();
  return hasOneName && (compareFormats(first, second) !== 0 || getDigits(first) === getDigits(second));
}
