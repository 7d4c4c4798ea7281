"use client";

import { useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { JudgesPanel } from "@/components/judges/judges-panel";
import { useRefreshAfterJudging } from "@/components/judges/use-judging";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-field";
import { ErrorState, LoadingState } from "@/components/ui/empty-state";
import { usePlayerState } from "@/components/ui/player/use-player";
import { Shortcuts } from "@/components/ui/shortcuts";
import { Tabs } from "@/components/ui/tabs";
import { fetchLanes } from "@/components/ui/waveform/peaks";
import type { WaveformControls } from "@/components/ui/waveform/use-waveform";
import { isPending } from "@/lib/eval/call-types";
import type { Report } from "@/lib/eval/report";
import { getOverlapMs, type Span } from "@/lib/eval/span";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { buildTimelineRows, findLineIndex } from "@/lib/features/calls/timeline-rows";
import type { CallView } from "@/lib/features/review/queries";
import { CallHeader } from "./call-header";
import { CallNotices, NotMeasuredList } from "./call-notices";
import { createCallShortcuts } from "./call-shortcuts";
import { CallWaveform } from "./call-waveform";
import { Conversation } from "./conversation";
import { EvaluationProgress } from "./evaluation-progress";
import { FlagsPanel } from "./flags-panel";
import { MeasurementsPanel } from "./measurements-panel";
import { MissedFailureDialog, SpanActions } from "./span-actions";
import { useCallPlayback } from "./use-call-playback";
import { useFlagLabeling } from "./use-flag-labeling";

/** The call page once there is a report to show. */
export function CallWorkspace({ call, report }: { call: CallView; report: Report }) {
  const playback = useCallPlayback(call, report);
  const labeling = useFlagLabeling(call.id);
  useRefreshAfterJudging(call.id, call.revision);
  const { player, selection } = playback;
  const [correcting, setCorrecting] = useState<string>();
  const [missedSpan, setMissedSpan] = useState<Span | null>(null);
  const [panel, setPanel] = useState("flags");
  const waveform = useRef<WaveformControls>(undefined);
  const audioFailed = usePlayerState(player, (state) => state.failed);
  const rows = useMemo(() => buildTimelineRows(report), [report]);
  const lanes = useQuery({
    queryKey: ["lanes", call.id, report.caller_channel],
    queryFn: () => fetchLanes(call.id, report.duration_ms),
    staleTime: "static",
    gcTime: 0,
  });

  const pending = isPending(call.status);
  const speakersKnown = report.separate_speakers;
  function playFlag(flag: ReviewedFlag | undefined) {
    setPanel("flags");
    playback.playFlag(flag);
  }
  const shortcuts = createCallShortcuts({
    playback,
    labeling,
    rows,
    hasTwoChannels: speakersKnown,
    zoom: (factor) => waveform.current?.zoom(factor),
    addFlag: () => setMissedSpan(selection),
    correctLine: () => setCorrecting(rows[findLineIndex(rows, player.state.timeMs)]?.key),
    showFlags() {
      setPanel("flags");
      return panel === "flags";
    },
  });

  return (
    <>
      <CallHeader call={call} report={report}>
        {pending && <EvaluationProgress call={call} />}
        <IconButton
          icon={Link2}
          label="Copy a link to this moment"
          keys="Y"
          onClick={() => copyText(playback.buildPositionUrl(), "Link")}
        />
        <Shortcuts shortcuts={shortcuts} />
      </CallHeader>
      <CallNotices call={call} report={report} audioFailed={audioFailed} />
      <CallWaveform
        ref={waveform}
        report={report}
        lanes={lanes.data}
        playback={{ ...playback, playFlag }}
        placeholder={
          lanes.error ? <ErrorState message={lanes.error.message} onRetry={lanes.refetch} /> : <LoadingState />
        }
      />
      <div className="flex min-h-0 flex-1">
        <Conversation
          call={call}
          report={report}
          rows={rows}
          playback={{ ...playback, playFlag }}
          correcting={correcting}
          onCorrect={setCorrecting}
          aside={
            selection && <SpanActions span={selection} playback={playback} onAddFlag={() => setMissedSpan(selection)} />
          }
        />
        <Tabs
          label="Findings"
          className="w-90 shrink-0 border-l 2xl:w-105"
          value={panel}
          onChange={setPanel}
          tabs={[
            {
              value: "flags",
              label: (
                <>
                  Flags{" "}
                  {call.openFlags > 0 ? (
                    <Badge>{call.openFlags} open</Badge>
                  ) : (
                    call.flagCount > 0 && <Badge tone="good">Reviewed</Badge>
                  )}
                </>
              ),
              content: (
                <>
                  <FlagsPanel
                    playback={playback}
                    labeling={labeling}
                    pending={pending}
                    rolesUnconfirmed={call.rolesUnconfirmed}
                  />
                  {!pending && <NotMeasuredList report={report} />}
                </>
              ),
            },
            {
              value: "measurements",
              label: "Measurements",
              content: <MeasurementsPanel call={call} report={report} />,
            },
            {
              value: "judges",
              label: "Judges",
              content: (
                <JudgesPanel
                  callId={call.id}
                  report={report}
                  onPlay={playback.playSpan}
                  chosenSpan={() =>
                    playback.selection ?? { start_ms: player.state.timeMs, end_ms: player.state.timeMs }
                  }
                />
              ),
            },
          ]}
        />
      </div>
      {missedSpan && (
        <MissedFailureDialog
          callId={call.id}
          span={missedSpan}
          speaker={
            report.turns.toSorted((a, b) => getOverlapMs(b, missedSpan) - getOverlapMs(a, missedSpan))[0]?.ch ?? "agent"
          }
          onClose={() => setMissedSpan(null)}
          onAdded={(id) => {
            setMissedSpan(null);
            setPanel("flags");
            playback.setSelection(null);
            playback.chooseFlag({ id });
          }}
        />
      )}
    </>
  );
}
