"use client";

import { ChevronsLeft, ChevronsRight, Repeat, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { IconButton } from "@/components/ui/button";
import { PlayButton, PlayerClock, SoloControl, SpeedMenu } from "@/components/ui/player/controls";
import { usePlayerState } from "@/components/ui/player/use-player";
import { getSpanStyle, ROW_HEIGHTS, WAVEFORM_HEIGHT } from "@/components/ui/waveform/layout";
import { FlagMarks, GapMarks, LaneNames, Playhead, Ruler, ToolMarks } from "@/components/ui/waveform/marks";
import { WaveformOverview } from "@/components/ui/waveform/overview";
import { ScrubSurface } from "@/components/ui/waveform/scrub-surface";
import { useWaveform, type WaveformControls } from "@/components/ui/waveform/use-waveform";
import type { Report } from "@/lib/eval/report";
import type { CallPlayback } from "./use-call-playback";

export const ZOOM_STEP = 2;

interface CallWaveformProps {
  report: Report;
  lanes: Float32Array[] | undefined;
  playback: CallPlayback;
  ref: Ref<WaveformControls | undefined>;
  /** Shown in place of the lanes until they arrive. */
  placeholder: ReactNode;
}

/** The two lanes with everything marked on them, and the transport beneath. */
export function CallWaveform({ report, lanes, playback, ref, placeholder }: CallWaveformProps) {
  const { player, flags, flag, selection, setSelection, playSpan } = playback;
  const durationMs = report.duration_ms;
  const [container, setContainer] = useState<HTMLElement | null>(null);
  const { waveform, view } = useWaveform(container, player, lanes, durationMs);
  const loop = usePlayerState(player, (state) => state.loop);
  const tools = useMemo(() => report.events.filter((event) => event.src === "tool"), [report]);
  useImperativeHandle(ref, () => waveform, [waveform]);
  useEffect(() => {
    const reveal = () => waveform?.reveal({ start_ms: player.state.timeMs, end_ms: player.state.timeMs });
    player.audio.addEventListener("seeking", reveal);
    return () => player.audio.removeEventListener("seeking", reveal);
  }, [player, waveform]);
  const scale = view && { view, durationMs };
  const twoLanes = report.separate_speakers;
  const highlightedSpan = selection ?? loop;

  const overlay = waveform && scale && (
    <div className="absolute inset-x-0 z-10 overflow-clip" style={{ top: -ROW_HEIGHTS.flags, height: WAVEFORM_HEIGHT }}>
      <ScrubSurface
        durationMs={durationMs}
        onDrag={setSelection}
        onZoom={waveform.zoom}
        onClick={(ms) => {
          setSelection(null);
          player.playFrom(ms);
        }}
      />
      <Ruler {...scale} />
      {highlightedSpan && (
        <div
          className="pointer-events-none absolute inset-y-0 border-accent border-x bg-accent/10"
          style={getSpanStyle(highlightedSpan, durationMs)}
        />
      )}
      <FlagMarks {...scale} flags={flags} selectedId={flag?.id} twoLanes={twoLanes} onPick={playback.playFlag} />
      <GapMarks {...scale} gaps={report.response_gaps} onPlay={playSpan} />
      <ToolMarks {...scale} tools={tools} onPlay={playSpan} />
      <Playhead player={player} durationMs={durationMs} />
    </div>
  );

  return (
    <section aria-label="Recording" className="shrink-0 select-none border-b px-4 pt-1 pb-2">
      <div className="flex" style={{ height: WAVEFORM_HEIGHT }}>
        <LaneNames twoLanes={twoLanes} />
        {lanes ? <div ref={setContainer} className="isolate min-w-0 flex-1" /> : placeholder}
        {waveform && createPortal(overlay, waveform.overlayHost)}
      </div>
      <div className="mt-1 flex items-center gap-2">
        <PlayButton player={player} />
        <PlayerClock player={player} durationMs={durationMs} />
        <div className="flex">
          <IconButton
            icon={ChevronsLeft}
            label="Previous flag"
            keys="K"
            disabled={!flag}
            onClick={() => playback.stepFlag(-1)}
          />
          <IconButton
            icon={ChevronsRight}
            label="Next flag"
            keys="J"
            disabled={!flag}
            onClick={() => playback.stepFlag(1)}
          />
          <IconButton
            icon={Repeat}
            label="Loop the flag or dragged span"
            keys="L"
            aria-pressed={!!loop}
            disabled={!flag && !highlightedSpan}
            onClick={playback.toggleLoop}
          />
          <SpeedMenu player={player} />
        </div>
        {twoLanes && <SoloControl player={player} />}
        <div className="ml-2 flex min-w-0 flex-1">
          {lanes && scale && (
            <WaveformOverview
              {...scale}
              lanes={lanes}
              flags={flags}
              player={player}
              onMove={(ms) => {
                waveform?.centerOn(ms);
                player.seek(ms);
              }}
            />
          )}
        </div>
        <div className="flex">
          <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => waveform?.zoom(1 / ZOOM_STEP)} />
          <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => waveform?.zoom(ZOOM_STEP)} />
        </div>
      </div>
    </section>
  );
}
