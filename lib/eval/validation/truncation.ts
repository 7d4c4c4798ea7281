import { formatClock, formatDuration, formatPlural } from "@/lib/shared/format";
import type { Measurements } from "../measurements";
import {
  TRUNCATION_CUT_MARGIN_MS,
  TRUNCATION_DAMAGE_MARGIN_MS,
  TRUNCATION_MIN_LINE_COUNT,
  TRUNCATION_MIN_MATCHED_WORD_COUNT,
  TRUNCATION_MIN_WORD_COUNT,
  TRUNCATION_WORD_TO_MATCHED_MAX_RATIO,
} from "../signal/parameters";
import type { HealthFinding } from "../signal/types";
import { expandSpan, type Span } from "../span";
import { type AlignedLine, countMatchedWords } from "../timeline/lines";
import { TYPICAL_WORD_MS } from "../words/parameters";

export interface Truncation {
  finding: HealthFinding;
  /** Lines of the log that fall outside the recording. */
  unrecordedLines: Set<AlignedLine>;
  /** Where a flag would describe the file and not the call. */
  unreliableSpans: Span[];
}

/** What is missing from the recording, by its file's header, its packets and the log's `lines`. */
export function findTruncation({ damage, duration_ms }: Measurements, lines: AlignedLine[]): Truncation | null {
  const leadingLines = findUnrecordedLines(lines.toReversed(), ({ start_ms }) => start_ms);
  const trailingLines = findUnrecordedLines(lines, ({ end_ms }) => duration_ms - end_ms);
  const [firstDamage] = damage?.undecodable_spans ?? [];
  const causes = [
    damage?.missing_ms &&
      `The file is cut short: its header states ${formatDuration(damage.missing_ms)} more audio than it holds.`,
    firstDamage && `The file is damaged: audio at ${formatClock(firstDamage.start_ms)} could not be decoded.`,
    leadingLines.length && `The recording starts after the log's first ${formatPlural(leadingLines.length, "line")}.`,
    trailingLines.length &&
      `The recording stops at ${formatClock(duration_ms)}, before the log's last ${formatPlural(trailingLines.length, "line")}.`,
  ].filter(Boolean);
  if (causes.length === 0) return null;

  const getCutSpan = (ms: number) => expandSpan({ start_ms: ms, end_ms: ms }, TRUNCATION_CUT_MARGIN_MS);
  return {
    finding: { kind: "recording-truncated", message: `${causes.join(" ")} The missing part was not checked.` },
    unrecordedLines: new Set([...leadingLines, ...trailingLines]),
    unreliableSpans: [
      ...(leadingLines.length > 0 ? [getCutSpan(0)] : []),
      ...(damage?.undecodable_spans ?? []).map((span) => expandSpan(span, TRUNCATION_DAMAGE_MARGIN_MS)),
      ...(damage?.missing_ms || trailingLines.length > 0 ? [getCutSpan(duration_ms)] : []),
    ],
  };
}

/** The lines after the last one that the audio confirms, if the rest of the recording is too short to hold them. */
function findUnrecordedLines(lines: AlignedLine[], getRemainingMs: (span: Span) => number): AlignedLine[] {
  const lastIndex = lines.findLastIndex(
    (line) =>
      countMatchedWords(line) >=
      Math.max(TRUNCATION_MIN_MATCHED_WORD_COUNT, countWords(line) / TRUNCATION_WORD_TO_MATCHED_MAX_RATIO),
  );
  const lastConfirmed = lines[lastIndex];
  if (!lastConfirmed) return [];
  const laterLines = lines.slice(lastIndex + 1);
  const silentLines = laterLines.filter((line) => !line.range && countWords(line) > 0);
  const wordCount = silentLines.reduce((sum, line) => sum + countWords(line), 0);
  const remainingMs = [lastConfirmed, ...laterLines].reduce(
    (minMs, line) => (line.range ? Math.min(minMs, getRemainingMs(line.span)) : minMs),
    Number.POSITIVE_INFINITY,
  );
  const isMissing =
    silentLines.length >= TRUNCATION_MIN_LINE_COUNT &&
    wordCount >= TRUNCATION_MIN_WORD_COUNT &&
    remainingMs < wordCount * TYPICAL_WORD_MS;
  return isMissing ? silentLines : [];
}

function countWords({ comparison }: AlignedLine): number {
  return comparison?.reference.tokens.length ?? 0;
}
