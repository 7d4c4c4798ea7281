import { computeQuantile } from "@/lib/stats/quantile";
import type { Recording } from "../../audio/types";
import { computePower, toDb } from "../math";
import {
  SHARED_BALANCE_HIGH_QUANTILE,
  SHARED_BALANCE_LOW_QUANTILE,
  SHARED_MAX_BALANCE_RANGE_DB,
  SHARED_MAX_IMBALANCE_DB,
  SHARED_MAX_PROBE_COUNT,
  SHARED_MIN_CORRELATION,
  SHARED_MIN_PROBE_FRACTION,
  SHARED_PROBE_MIN_DBFS,
  SHARED_PROBE_MS,
} from "../parameters";
import { splitIntoWindows } from "../spans";
import type { HealthFinding } from "../types";
import { correlateAtLag } from "../waveform";

/** The finding for a recording whose speakers cannot be told apart, or null if each may have a channel. */
export function findSharedChannel({ channels, duration_ms, sampleRate }: Recording): HealthFinding | null {
  const advice = "Record the caller and the agent on separate channels to measure timing.";
  const [left, right] = channels;
  if (!left || !right) return { kind: "mono", message: `The recording has one channel for both speakers. ${advice}` };

  const samplesPerMs = sampleRate / 1000;
  const probes = splitIntoWindows(
    { start_ms: 0, end_ms: duration_ms - 1 },
    SHARED_PROBE_MS,
    Math.max(SHARED_PROBE_MS, Math.ceil(duration_ms / SHARED_MAX_PROBE_COUNT)),
  );
  // Each probe has one vote, so that a loud speaker heard on both channels does not hide a quiet one heard on one.
  const votes = probes.flatMap((probe) => {
    const [from, to] = [probe.start_ms * samplesPerMs, probe.end_ms * samplesPerMs];
    const powers = [computePower(left.samples, from, to), computePower(right.samples, from, to)].map(toDb);
    if (Math.max(...powers) < SHARED_PROBE_MIN_DBFS) return [];
    const similarity = correlateAtLag({ ...left, samplesPerMs }, { ...right, samplesPerMs }, probe, 0);
    return { same: Math.abs(similarity) > SHARED_MIN_CORRELATION, balanceDb: (powers[0] ?? 0) - (powers[1] ?? 0) };
  });
  const balances = votes.map(({ balanceDb }) => balanceDb);
  // In a mix that pans the speakers apart, the balance changes with who speaks.
  const isCentered =
    (computeQuantile(balances, SHARED_BALANCE_HIGH_QUANTILE) ?? 0) -
      (computeQuantile(balances, SHARED_BALANCE_LOW_QUANTILE) ?? 0) <
    SHARED_MAX_BALANCE_RANGE_DB;
  const isBalanced = Math.abs(computeQuantile(balances, 0.5) ?? 0) < SHARED_MAX_IMBALANCE_DB;
  if (!isBalanced || votes.filter(({ same }) => same).length <= SHARED_MIN_PROBE_FRACTION * votes.length || !isCentered)
    return null;
  return {
    kind: "identical-channels",
    message: `Both channels hold the same audio, so the speakers are mixed. ${advice}`,
  };
}
