import { computeQuantile } from "@/lib/stats/quantile";
import { getDurationMs, type Speaker } from "../span";
import { roundToDigits } from "./math";
import { sumDurationsMs } from "./spans";
import type { Percentiles, SignalMeasurements, SignalSummary, Turn } from "./types";

export function summarizeSignal(signal: SignalMeasurements, turns: Turn[]): SignalSummary {
  const summarizeBySpeaker = (name: "level_dbfs" | "clip_ratio" | "snr_db", digits: number) => {
    const summarizeSpeaker = (ch: Speaker) =>
      computePercentiles(
        turns.filter((turn) => turn.ch === ch).map((turn) => turn[name]),
        digits,
      );
    return { caller: summarizeSpeaker("caller"), agent: summarizeSpeaker("agent") };
  };
  const agentMs = sumDurationsMs(signal.speech.agent);
  const spokenMs = agentMs + sumDurationsMs(signal.speech.caller);
  return {
    response_gap_ms: computePercentiles(turns.map((turn) => turn.response_gap_ms)),
    stop_latency_ms: computePercentiles(turns.map((turn) => turn.stop_latency_ms)),
    pause_ms: computePercentiles(turns.flatMap((turn) => (turn.ch === "agent" ? turn.pauses.map(getDurationMs) : []))),
    level_dbfs: summarizeBySpeaker("level_dbfs", 1),
    clip_ratio: summarizeBySpeaker("clip_ratio", 5),
    snr_db: summarizeBySpeaker("snr_db", 1),
    first_agent_audio_ms: signal.speech.agent[0]?.start_ms ?? null,
    talk_ratio: signal.separate_speakers && spokenMs > 0 ? roundToDigits(agentMs / spokenMs, 3) : null,
  };
}

function computePercentiles(values: (number | null)[], digits = 0): Percentiles | null {
  const measured = values.filter((value) => value !== null);
  const p50 = computeQuantile(measured, 0.5);
  const p95 = computeQuantile(measured, 0.95);
  if (p50 === null || p95 === null) return null;
  return { p50: roundToDigits(p50, digits), p95: roundToDigits(p95, digits), count: measured.length };
}
