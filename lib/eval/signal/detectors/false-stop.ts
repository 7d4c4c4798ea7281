import { formatDuration } from "@/lib/shared/format";
import { getDurationMs } from "../../span";
import {
  FALSE_STOP_BACKCHANNEL_CONFIDENCE,
  FALSE_STOP_MAX_FLAGGED_SILENCE_MS,
  FALSE_STOP_NOISE_CONFIDENCE,
} from "../parameters";
import { findSpanIndexAfter } from "../spans";
import type { SignalDetector } from "./detector";

export const detectFalseStop: SignalDetector = ({ conversation: { falseStops, floor }, thresholds, durationMs }) =>
  falseStops.flatMap(({ caller, agent, cause }) => {
    const agentResumeMs = floor.agent[findSpanIndexAfter(floor.agent, agent.end_ms)]?.start_ms ?? durationMs;
    const callerStartMs = floor.caller[findSpanIndexAfter(floor.caller, agent.end_ms)]?.start_ms ?? durationMs;
    const silent_ms = Math.min(agentResumeMs, callerStartMs) - agent.end_ms;
    if (silent_ms < thresholds.false_stop_ms) return [];
    const sound = `${formatDuration(getDurationMs(caller))} ${cause}`;
    return {
      start_ms: caller.start_ms,
      end_ms: agent.end_ms + Math.min(silent_ms, FALSE_STOP_MAX_FLAGGED_SILENCE_MS),
      ch: "agent",
      severity: agentResumeMs < callerStartMs ? "minor" : "major",
      confidence: cause === "backchannel" ? FALSE_STOP_BACKCHANNEL_CONFIDENCE : FALSE_STOP_NOISE_CONFIDENCE,
      message: `The agent broke off for a ${sound} and was silent for ${formatDuration(silent_ms)}.`,
      evidence: { cause, sound_ms: getDurationMs(caller), silent_ms, resumed: agentResumeMs < callerStartMs },
    };
  });
