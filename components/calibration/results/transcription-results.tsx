import { Section } from "@/components/ui/page";
import type { computeTranscriptionMetrics } from "@/lib/features/calibration/transcription-metrics";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { EstimateCard, EstimateGrid, InlineEstimate } from "../estimate";
import { CalibrationTable } from "../table";

export function TranscriptionResults({ metrics }: { metrics: ReturnType<typeof computeTranscriptionMetrics> }) {
  const { overall, by_condition, identical, rater_disagreement } = metrics;
  return (
    <>
      <Section
        title="Word error rate"
        description={`Against the ${formatPlural(overall.words, "word")} that people heard. n counts turns.`}
      >
        <EstimateGrid>
          <EstimateCard name="True WER, live transcript" estimate={overall.live_wer} hint="What the agent acted on" />
          <EstimateCard
            name="True WER, second recogniser"
            estimate={overall.independent_wer}
            hint="Hearsay's own reading"
          />
          <EstimateCard
            name="Cross-recogniser disagreement"
            estimate={overall.disagreement}
            hint="What calls with no reference show"
          />
        </EstimateGrid>
        {by_condition.length > 0 && (
          <CalibrationTable headings={["Condition", "#Words", "Live transcript", "Second recogniser", "Disagreement"]}>
            {by_condition.map(({ condition, words, live_wer, independent_wer, disagreement }) => (
              <tr key={condition}>
                <td className="wrap-anywhere">{condition}</td>
                <td className="number">{formatCount(words)}</td>
                <td>
                  <InlineEstimate estimate={live_wer} />
                </td>
                <td>
                  <InlineEstimate estimate={independent_wer} />
                </td>
                <td>
                  <InlineEstimate estimate={disagreement} />
                </td>
              </tr>
            ))}
          </CalibrationTable>
        )}
      </Section>
      <Section title="Between people" description="From the blind transcripts, before any ruling.">
        <EstimateGrid>
          <EstimateCard name="Identical transcripts" estimate={identical} hint="Formatting aside" />
          <EstimateCard
            name="Word disagreement"
            estimate={rater_disagreement}
            hint="A lower WER than this cannot be told"
          />
        </EstimateGrid>
      </Section>
    </>
  );
}
