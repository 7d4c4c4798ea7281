import type { FlagKind } from "../../flags";
import { detectClipping } from "./clipping";
import type { SignalDetector } from "./detector";
import { detectDropout } from "./dropout";
import { detectEcho } from "./echo";
import { detectFalseStop } from "./false-stop";
import { detectLevel } from "./level";
import { detectMidTurnSilence } from "./mid-turn-silence";
import { detectNoisyCaller } from "./noisy-caller";
import { detectRepeatedAudio } from "./repeated-audio";
import { detectSlowBargeIn } from "./slow-barge-in";
import { detectSlowResponse } from "./slow-response";
import { detectStuckTone } from "./stuck-tone";
import { detectTalkOver } from "./talk-over";

/**
 * The speech that a detector requires: anyone's, one speaker's on their own channel or in a mix, or both on separate
 * channels.
 */
export type SpeechRequirement = "anyone" | "caller" | "agent" | "agent-or-mix" | "both";

export const SIGNAL_DETECTORS: { kind: FlagKind; needs: SpeechRequirement; detect: SignalDetector }[] = [
  { kind: "slow-response", needs: "both", detect: detectSlowResponse },
  { kind: "talk-over", needs: "both", detect: detectTalkOver },
  { kind: "slow-barge-in", needs: "both", detect: detectSlowBargeIn },
  { kind: "false-stop", needs: "both", detect: detectFalseStop },
  { kind: "mid-turn-silence", needs: "both", detect: detectMidTurnSilence },
  { kind: "dropout", needs: "agent-or-mix", detect: detectDropout },
  { kind: "repeated-audio", needs: "agent-or-mix", detect: detectRepeatedAudio },
  { kind: "stuck-tone", needs: "agent-or-mix", detect: detectStuckTone },
  { kind: "clipping", needs: "anyone", detect: detectClipping },
  { kind: "level", needs: "agent", detect: detectLevel },
  { kind: "noisy-caller", needs: "caller", detect: detectNoisyCaller },
  { kind: "echo", needs: "both", detect: detectEcho },
];
