import { formatDuration, formatPercent } from "@/lib/shared/format";
import { findUncoveredSpans, joinSpans, sumDurationsMs } from "../signal/spans";
import type { HealthFinding } from "../signal/types";
import { getSpeechChannel } from "../timeline/lines";
import type { WordsDetectorContext } from "./detectors/detector";
import { MIN_TRANSCRIPT_ERROR_RATE, MIN_TRANSCRIPT_MISSING_MS } from "./parameters";

/** One finding for all differences between the audio and agent lines that may be a transcription, not the agent's text. */
export function summarizeTranscriptDifferences({
  lines,
  signal,
  findings,
  thresholds,
}: WordsDetectorContext): HealthFinding[] {
  const agentLines = lines.filter(({ ch }) => ch === "agent");
  const counts = agentLines.flatMap(({ comparison }) => comparison?.counts ?? []);
  if (counts.length === 0) return [];
  const wordCount = counts.reduce((sum, { reference_words }) => sum + reference_words, 0);
  const errorRate = counts.reduce((sum, { errors }) => sum + errors, 0) / Math.max(1, wordCount);
  const mismatchCount = agentLines.flatMap(({ comparison }) => comparison?.mismatches ?? []).length;
  const channel = getSpeechChannel("agent", signal);
  const loggedSpans = joinSpans(
    lines
      .filter((line) => getSpeechChannel(line.ch, signal) === channel)
      .flatMap(({ range, span }) => (range ? span : [])),
    0,
  );
  const missingMs = sumDurationsMs(signal.speech[channel].flatMap((span) => findUncoveredSpans(loggedSpans, span)));
  const hasUnplayedWords = counts.some(({ deletions }) => deletions >= thresholds.unplayed_words);
  const differences = [
    missingMs >= MIN_TRANSCRIPT_MISSING_MS && `lack ${formatDuration(missingMs)} of speech`,
    (errorRate >= MIN_TRANSCRIPT_ERROR_RATE || mismatchCount > 0 || hasUnplayedWords) &&
      `differ from the audio in ${formatPercent(Math.min(1, errorRate))} of their words`,
  ].filter(Boolean);
  if (differences.length === 0) return [];

  const origin =
    findings.log?.agent_text_origin === "transcribed" ? "They are a transcription" : "They may be a transcription";
  const message = `The transcript's agent lines ${differences.join(" and ")}. ${origin}, so this is not counted against the agent.`;
  return [{ kind: "transcript-differs", message }];
}
