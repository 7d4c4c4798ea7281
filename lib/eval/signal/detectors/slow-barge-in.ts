import { formatDuration } from "@/lib/shared/format";
import { getDurationMs } from "../../span";
import { SLOW_BARGE_IN_CRITICAL_MS, SLOW_BARGE_IN_CRITICAL_RATIO, SLOW_BARGE_IN_SATURATION_MS } from "../parameters";
import { computeConfidence, type SignalDetector } from "./detector";

export const detectSlowBargeIn: SignalDetector = ({ conversation: { bargeIns }, thresholds }) =>
  bargeIns
    // One flag per agent run, however many barge-ins it has.
    .filter(({ agent }, index) => agent !== bargeIns[index - 1]?.agent)
    .flatMap(({ caller, agent }) => {
      const stop_latency_ms = agent.end_ms - caller.start_ms;
      if (stop_latency_ms <= thresholds.slow_barge_in_ms) return [];
      return {
        start_ms: caller.start_ms,
        end_ms: agent.end_ms,
        ch: "agent",
        severity:
          stop_latency_ms >=
          Math.max(SLOW_BARGE_IN_CRITICAL_MS, SLOW_BARGE_IN_CRITICAL_RATIO * thresholds.slow_barge_in_ms)
            ? "critical"
            : "major",
        confidence: computeConfidence(stop_latency_ms - thresholds.slow_barge_in_ms, SLOW_BARGE_IN_SATURATION_MS),
        message: `The agent talked on for ${formatDuration(stop_latency_ms)} after the caller cut in.`,
        evidence: { stop_latency_ms, caller_spoke_ms: getDurationMs(caller) },
      };
    });
