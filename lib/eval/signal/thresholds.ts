import type { ThresholdSpec } from "../thresholds";

type ThresholdGroup = ThresholdSpec["group"];

function defineThreshold(
  group: ThresholdGroup,
  label: string,
  unit: string,
  defaultValue: number,
  min: number,
  max: number,
): ThresholdSpec {
  return { group, label, unit, default: defaultValue, min, max };
}

export const SIGNAL_THRESHOLDS = {
  backchannel_talk_on_ms: defineThreshold("turns", "Backchannel, if the agent talks on: under", "ms", 1000, 0, 5000),
  backchannel_stop_ms: defineThreshold("turns", "Backchannel, if the agent stops: under", "ms", 400, 0, 5000),
  same_sound_ms: defineThreshold("turns", "Sounds count as one when closer than", "ms", 800, 200, 3000),
  slow_response_ms: defineThreshold("slow-response", "Gap reaches", "ms", 3000, 200, 60_000),
  slow_response_critical_ms: defineThreshold("slow-response", "Critical from", "ms", 5000, 200, 120_000),
  talk_over_ms: defineThreshold("talk-over", "Agent starts early by more than", "ms", 300, 0, 10_000),
  slow_barge_in_ms: defineThreshold("slow-barge-in", "Agent talks on for more than", "ms", 1000, 100, 30_000),
  false_stop_ms: defineThreshold("false-stop", "Agent stays silent for at least", "ms", 800, 800, 30_000),
  mid_turn_silence_ms: defineThreshold("mid-turn-silence", "Silence reaches", "ms", 2000, 500, 60_000),
  dropout_ms: defineThreshold("dropout", "A hole lasts at least", "ms", 50, 20, 500),
  repeated_audio_ms: defineThreshold("repeated-audio", "The repeat lasts at least", "ms", 1000, 800, 30_000),
  stuck_tone_ms: defineThreshold("stuck-tone", "The tone lasts at least", "ms", 1000, 400, 60_000),
  clipping_percent: defineThreshold("clipping", "Samples at full scale exceed", "%", 0.1, 0.01, 100),
  level_min_dbfs: defineThreshold("level", "Quieter than", "dBFS", -35, -70, 0),
  level_max_dbfs: defineThreshold("level", "Louder than", "dBFS", -10, -70, 0),
  noisy_caller_snr_db: defineThreshold("noisy-caller", "Signal-to-noise ratio under", "dB", 12, -10, 60),
  echo_ms: defineThreshold("echo", "The echo lasts at least", "ms", 1000, 500, 60_000),
  echo_loss_db: defineThreshold("echo", "The echo is quieter than the agent by less than", "dB", 30, 0, 60),
};
