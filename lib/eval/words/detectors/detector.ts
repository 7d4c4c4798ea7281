import type { LogEventOf } from "../../call-log";
import type { DetectorFinding } from "../../signal/detectors/detector";
import type { SignalFindings, SignalMeasurements } from "../../signal/types";
import type { Speaker } from "../../span";
import type { TextOptions } from "../../text/types";
import type { Thresholds } from "../../thresholds";
import type { AlignedLine, LineAlignment } from "../../timeline/lines";
import type { Discrepancy } from "../rescoring/discrepancy";
import type { WordsMeasurements } from "../types";

/** A discrepancy with its rescoring result. */
export interface RescoredDiscrepancy extends Discrepancy {
  alternative: string;
  margin: number;
  /** The confidence that the log is wrong, from 0 to 1. */
  confidence: number;
}

/** The measurements that the detectors share. */
export interface WordsDetectorContext extends LineAlignment {
  words: WordsMeasurements;
  signal: SignalMeasurements;
  findings: SignalFindings;
  durationMs: number;
  thresholds: Thresholds;
  language: string;
  options: TextOptions;
  /**
   * The lines that can be checked against the audio: their channel was transcribed, and they are in the call's
   * language.
   */
  checkableLines: AlignedLine[];
  rescoredDiscrepancies: RescoredDiscrepancy[];
  tools: (LogEventOf<"tool"> & { index: number })[];
}

export type WordsDetector = (context: WordsDetectorContext, ch: Speaker) => DetectorFinding[];

const MAX_QUOTE_CHARACTERS = 80;

/** Quotes `text` for a flag message, truncated to `MAX_QUOTE_CHARACTERS`. */
export function quoteLineText(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return `“${characters.slice(0, MAX_QUOTE_CHARACTERS).join("")}${characters.length > MAX_QUOTE_CHARACTERS ? "…" : ""}”`;
}

export function getTextSourceName(ch: Speaker): string {
  return ch === "caller" ? "transcript" : "agent's text";
}
