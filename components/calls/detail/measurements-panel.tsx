"use client";

import { useQuery } from "@tanstack/react-query";
import { getJson } from "@/components/ui/requests";
import { SPEAKER_NAMES } from "@/components/ui/speaker";
import type { Report } from "@/lib/eval/report";
import type { Percentiles } from "@/lib/eval/signal/types";
import { SPEAKERS } from "@/lib/eval/span";
import type { ErrorRate } from "@/lib/eval/words/types";
import type { CallView } from "@/lib/features/review/queries";
import { formatCount, formatMs, formatPercent, formatPlural } from "@/lib/shared/format";
import { MeasurementTable } from "./measurement-table";

const createPercentileRow = (label: string, percentiles: Percentiles | null, format: (value: number) => string) => ({
  label,
  values: percentiles ? [format(percentiles.p50), format(percentiles.p95)] : [null, null],
});

const createErrorRateRow = (label: string, errorRate: ErrorRate | null) => ({
  label,
  values: errorRate
    ? [formatPercent(errorRate.rate, 1), `${errorRate.errors} / ${errorRate.reference_words}`]
    : [null, null],
});

function QualityTable({ call, report }: { call: CallView; report: Report }) {
  const { data: ranks } = useQuery({
    queryKey: ["quality-ranks", call.id, call.revision],
    queryFn: () => getJson("/api/calls/[id]/quality", { id: call.id }),
  });
  const scales = ["sig", "bak", "ovrl"] as const;
  const rows = SPEAKERS.flatMap((speaker) => {
    const [scores, rank] = [report.quality[speaker], ranks?.[speaker]];
    const scoreRow = {
      label: SPEAKER_NAMES[speaker],
      values: scales.map((scale) => scores?.[scale].toFixed(2) ?? null),
    };
    return rank
      ? [
          scoreRow,
          {
            key: speaker,
            label: <span className="pl-3">better than</span>,
            values: scales.map((scale) => formatPercent(rank[scale])),
          },
        ]
      : [scoreRow];
  });
  return (
    <MeasurementTable title="DNSMOS" columns={["Speech", "Background", "Overall"]} rows={rows}>
      Phone audio scores low on this 1 to 5 scale, so read it against your own calls
      {ranks &&
        (ranks.caller || ranks.agent
          ? `: here, the latest ${formatPlural(ranks.compared, "other")}.`
          : ", once there are a few more.")}
    </MeasurementTable>
  );
}

export function MeasurementsPanel({ call, report }: { call: CallView; report: Report }) {
  const { signal, words, audio, provenance } = report;
  const createSpeakerRows = (
    label: string,
    key: "level_dbfs" | "snr_db" | "clip_ratio",
    format: (value: number) => string,
  ) =>
    SPEAKERS.map((speaker) => createPercentileRow(`${SPEAKER_NAMES[speaker]} ${label}`, signal[key][speaker], format));

  return (
    <>
      <MeasurementTable
        title="Timing"
        columns={["p50", "p95"]}
        rows={[
          createPercentileRow("Response gap", signal.response_gap_ms, formatMs),
          createPercentileRow("Stop after a barge-in", signal.stop_latency_ms, formatMs),
          createPercentileRow("Pause inside a turn", signal.pause_ms, formatMs),
        ]}
      >
        {signal.first_agent_audio_ms !== null &&
          `The agent's first audio came at ${formatMs(signal.first_agent_audio_ms)}. `}
        {signal.talk_ratio !== null && `It did ${formatPercent(signal.talk_ratio)} of the talking.`}
      </MeasurementTable>
      <MeasurementTable
        title="Caller's words"
        columns={["Rate", "Words"]}
        rows={[
          createErrorRateRow("Recognisers disagree", words.disagreement),
          createErrorRateRow("True WER, live", words.live_wer),
          createErrorRateRow("True WER, independent", words.independent_wer),
        ]}
      >
        {!words.live_wer && !words.independent_wer && "True WER needs a person's transcript of the call."}
      </MeasurementTable>
      <MeasurementTable
        title="Audio"
        columns={["p50", "p95"]}
        rows={[
          ...createSpeakerRows("level", "level_dbfs", (value) => `${formatCount(value)} dBFS`),
          ...createSpeakerRows("signal to noise", "snr_db", (value) => `${formatCount(value)} dB`),
          ...createSpeakerRows("clipping", "clip_ratio", (value) => formatPercent(value, 2)),
        ]}
      />
      <QualityTable call={call} report={report} />
      <p className="px-4 py-3 text-muted text-xs">
        {audio.codec}, {audio.sample_rate / 1000} kHz, {formatPlural(audio.channels, "channel")}. Measured with{" "}
        {Object.values(provenance.models).join(", ")}.
      </p>
    </>
  );
}
