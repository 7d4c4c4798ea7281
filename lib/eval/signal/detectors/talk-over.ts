import { formatDuration } from "@/lib/shared/format";
import { TALK_OVER_MAJOR_MS, TALK_OVER_SATURATION_MS } from "../parameters";
import { computeConfidence, type SignalDetector } from "./detector";

export const detectTalkOver: SignalDetector = ({ conversation, thresholds }) =>
  conversation.talkOvers.map(({ caller, agent }) => {
    const early_ms = caller.end_ms - agent.start_ms;
    const end_ms = Math.min(caller.end_ms, agent.end_ms);
    return {
      start_ms: agent.start_ms,
      end_ms,
      ch: "agent",
      severity: early_ms >= TALK_OVER_MAJOR_MS ? "major" : "minor",
      confidence: computeConfidence(early_ms - thresholds.talk_over_ms, TALK_OVER_SATURATION_MS),
      message: `The agent started ${formatDuration(early_ms)} before the caller had finished.`,
      evidence: { early_ms, overlap_ms: end_ms - agent.start_ms },
    };
  });
