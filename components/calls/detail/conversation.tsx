"use client";

import { type ReactNode, useMemo, useState } from "react";
import { RowRationales } from "@/components/judges/rationale";
import { groupFlagsByRow, RowFlags } from "@/components/review/row-flags";
import { Tabs } from "@/components/ui/tabs";
import { DiffLegend } from "@/components/ui/timeline/line-text";
import { Timeline } from "@/components/ui/timeline/timeline";
import type { Report } from "@/lib/eval/report";
import type { TimelineRow } from "@/lib/features/calls/timeline-rows";
import type { CallView } from "@/lib/features/review/queries";
import { CorrectButton, CorrectionForm, Corrections, groupCorrectionsByRow } from "./line-corrections";
import { TurnsTable } from "./turns-table";
import type { CallPlayback } from "./use-call-playback";

interface ConversationProps {
  call: CallView;
  report: Report;
  rows: TimelineRow[];
  playback: CallPlayback;
  /** The key of the line being corrected. */
  correcting: string | undefined;
  onCorrect: (key: string | undefined) => void;
  /** Shown in place of the legend. */
  aside: ReactNode;
}

/** The call as text, or as measured turns. */
export function Conversation({ call, report, rows, playback, correcting, onCorrect, aside }: ConversationProps) {
  const { player, flags, playFlag } = playback;
  const [tab, setTab] = useState("timeline");
  const rowFlags = useMemo(() => groupFlagsByRow(rows, flags), [rows, flags]);
  const corrections = useMemo(() => groupCorrectionsByRow(rows, call.corrections), [rows, call.corrections]);
  const speakersKnown = report.separate_speakers;

  const renderTrailing = (row: TimelineRow) => (
    <>
      <RowFlags flags={rowFlags.get(row.key)} onPick={playFlag} />
      {row.type === "line" ? <CorrectButton onClick={() => onCorrect(row.key)} /> : <span className="w-8 shrink-0" />}
    </>
  );
  const renderBelow = (row: TimelineRow) => (
    <>
      {row.type === "line" && row.key === correcting ? (
        <CorrectionForm
          callId={call.id}
          row={row}
          currentCorrection={corrections.get(row.key)?.at(-1)}
          onClose={() => onCorrect(undefined)}
        />
      ) : (
        <Corrections corrections={corrections.get(row.key)} />
      )}
      <RowRationales flags={rowFlags.get(row.key)} />
    </>
  );

  return (
    <Tabs
      label="The conversation"
      className="flex-1"
      value={correcting ? "timeline" : tab}
      onChange={setTab}
      aside={aside || (tab === "timeline" && report.words.disagreement && <DiffLegend />)}
      tabs={[
        {
          value: "timeline",
          label: "Timeline",
          content: (
            <Timeline
              rows={rows}
              player={player}
              speakersKnown={speakersKnown}
              follow={!correcting}
              trailing={renderTrailing}
              below={renderBelow}
            />
          ),
        },
        {
          value: "turns",
          label: "Turns",
          content: <TurnsTable turns={report.turns} player={player} speakersKnown={speakersKnown} />,
        },
      ]}
    />
  );
}
