"use client";

import clsx from "clsx";
import type { PointerEvent } from "react";
import type { Player } from "@/components/ui/player/player";
import { usePlayerState } from "@/components/ui/player/use-player";
import { SPEAKER_TEXT_CLASSES, SpeakerName } from "@/components/ui/speaker";
import { getDurationMs, SPEAKERS, type Span, type Speaker } from "@/lib/eval/span";
import { type LabelingClip, WAVEFORM_BAR_COUNT } from "./use-clip";

interface LabelingWaveformProps {
  clip: LabelingClip;
  /** Whose voice a one-channel clip holds. */
  ch: Speaker | null;
  focus: Span | null;
  /** Set only while this clip is loaded in the player. */
  player?: Player;
  onSeek: (ms: number) => void;
}

/** Heights are not normalized, so that a quiet clip looks quiet. */
const buildBarsPath = (peaks: number[]) =>
  peaks
    .map((peak, index) => `M${index + 0.5} ${-Math.max(0.02, Math.sqrt(peak))}v${2 * Math.max(0.02, Math.sqrt(peak))}`)
    .join("");

export function LabelingWaveform({ clip, ch, focus, player, onSeek }: LabelingWaveformProps) {
  const percent = (ms: number) => `${(100 * ms) / clip.durationMs}%`;
  const speakers = ch ? [ch] : SPEAKERS.slice(0, clip.lanes.length);
  const seek = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(((clientX - left) / width) * clip.durationMs);
  };
  return (
    <div className="flex h-full gap-2">
      <div className="flex w-10 shrink-0 flex-col justify-around">
        {speakers.map((speaker) => (
          <SpeakerName key={speaker} speaker={speaker} />
        ))}
      </div>
      <div className="relative flex min-w-0 flex-1 cursor-pointer flex-col" onPointerDown={seek}>
        {focus && (
          <div
            className="absolute inset-y-0 rounded border border-accent/40 bg-selected"
            style={{
              left: percent(focus.start_ms),
              width: percent(Math.min(getDurationMs(focus), clip.durationMs - focus.start_ms)),
            }}
          />
        )}
        {speakers.map((speaker, lane) => (
          <svg
            key={speaker}
            aria-hidden="true"
            viewBox={`0 -1.1 ${WAVEFORM_BAR_COUNT} 2.2`}
            preserveAspectRatio="none"
            className={clsx("relative min-h-0 w-full flex-1", SPEAKER_TEXT_CLASSES[speaker])}
          >
            <path d={buildBarsPath(clip.lanes[lane] ?? [])} stroke="currentColor" strokeWidth={0.65} />
          </svg>
        ))}
        {player && <LabelingPlayhead player={player} percent={percent} />}
      </div>
    </div>
  );
}

function LabelingPlayhead({ player, percent }: { player: Player; percent: (ms: number) => string }) {
  const timeMs = usePlayerState(player, (state) => state.timeMs);
  return <div className="absolute inset-y-0 w-px bg-ink" style={{ left: percent(timeMs) }} />;
}
