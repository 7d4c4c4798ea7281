import { z } from "zod";
import type { FlagKind } from "./flags";
import { SIGNAL_THRESHOLDS } from "./signal/thresholds";
import { WORDS_THRESHOLDS } from "./words/thresholds";

export interface ThresholdSpec {
  /** The flag kind that the threshold controls, or "turns" for turn-taking rules that several kinds share. */
  group: FlagKind | "turns";
  label: string;
  unit: string;
  default: number;
  min: number;
  max: number;
}

export const THRESHOLDS = { ...SIGNAL_THRESHOLDS, ...WORDS_THRESHOLDS };

export type ThresholdName = keyof typeof THRESHOLDS;

export type Thresholds = Record<ThresholdName, number>;

export const THRESHOLD_NAMES = Object.keys(THRESHOLDS) as [ThresholdName, ...ThresholdName[]];

export const DEFAULT_THRESHOLDS = Object.fromEntries(
  THRESHOLD_NAMES.map((name) => [name, THRESHOLDS[name].default]),
) as Thresholds;

function createThresholdSchema({ label, unit, min, max }: ThresholdSpec) {
  const message = `"${label}" must be between ${min} and ${max} ${unit}.`;
  return z.number(message).min(min, message).max(max, message).optional();
}

/** Any of the thresholds, each within its range. */
export const thresholdChangesSchema = z.object(
  Object.fromEntries(THRESHOLD_NAMES.map((name) => [name, createThresholdSchema(THRESHOLDS[name])])),
) as z.ZodType<Partial<Thresholds>, Partial<Thresholds>>;
