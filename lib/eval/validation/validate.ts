import type { CallLog } from "../call-log";
import type { Measurements } from "../measurements";
import { toRecordingClock } from "../signal/log-times";
import type { HealthFinding } from "../signal/types";
import type { Span } from "../span";
import type { TextOptions } from "../text/types";
import { alignLines, type LineAlignment } from "../timeline/lines";
import { findChannelOffset } from "./channel-offset";
import { findLogMismatch } from "./log-mismatch";
import { findTruncation } from "./truncation";

export interface CallValidation {
  /** On its own clock. A log that is another call's has no events. */
  log: CallLog | null;
  /** The log's lines on their speech, without those that the recording does not cover. */
  lineAlignment: LineAlignment;
  /** The signal layer's findings that remain valid, and this step's. */
  health: HealthFinding[];
  /** Where the file is cut or damaged. */
  unreliableSpans: Span[];
}

const CLOCK_FINDINGS = ["clock-offset", "clock-drift"];

/**
 * Checks that the recording is complete, its channels are synchronized and `inputLog` belongs to it, before any flag is
 * raised.
 */
export function validateCall(
  measurements: Measurements,
  inputLog: CallLog | null,
  options: TextOptions,
): CallValidation {
  const { signal } = measurements;
  const transcript = measurements.words?.transcript ?? {};
  const alignLog = (log: CallLog | null) =>
    alignLines({ log: log && toRecordingClock(log, signal.clock), signal, transcript, options });
  const inputAlignment = alignLog(inputLog);
  const foreignLineCount = Object.keys(measurements.words?.foreign_lines ?? {}).length;
  const mismatch =
    inputLog &&
    findLogMismatch({ log: inputLog, lines: inputAlignment.lines, foreignLineCount, signal, transcript, options });
  const log = inputLog && mismatch ? { ...inputLog, events: [] } : inputLog;
  const lineAlignment = mismatch ? alignLog(log) : inputAlignment;
  const truncation = findTruncation(measurements, lineAlignment.lines);
  const channelOffset = findChannelOffset(signal, lineAlignment.lines);

  if (truncation?.unrecordedLines.size) {
    lineAlignment.lines = lineAlignment.lines.filter((line) => !truncation.unrecordedLines.has(line));
    lineAlignment.unrecordedLines = [...truncation.unrecordedLines];
    lineAlignment.references = lineAlignment.references.filter(({ range }) => range);
  }
  // No single clock fits another call's log, or two channels that are offset in time.
  const signalHealth = signal.health.filter(
    ({ kind }) => !((mismatch ?? channelOffset) && CLOCK_FINDINGS.includes(kind)),
  );
  return {
    log,
    lineAlignment,
    health: [...signalHealth, ...[mismatch, truncation?.finding, channelOffset].filter((finding) => !!finding)],
    unreliableSpans: truncation?.unreliableSpans ?? [],
  };
}
