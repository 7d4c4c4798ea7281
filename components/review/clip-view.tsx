"use client";

import { ArrowUpRight, Repeat, RotateCcw } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { OriginBadge, TagBadges } from "@/components/ui/call-badges";
import { SEVERITY_STYLES, SeverityIcon } from "@/components/ui/flag-display";
import { PlayButton, PlayerClock, SoloControl, SpeedMenu } from "@/components/ui/player/controls";
import type { Player } from "@/components/ui/player/player";
import { usePlayerState } from "@/components/ui/player/use-player";
import { TimelineRowView } from "@/components/ui/timeline/timeline-row";
import { FLAG_KINDS } from "@/lib/eval/flags";
import { findLineIndex } from "@/lib/features/calls/timeline-rows";
import type { ReviewClip } from "@/lib/features/review/clip";
import { ReviewClipWaveform } from "./clip-waveform";
import { FlagEvidence } from "./flags/evidence";
import { groupFlagsByRow, RowFlags } from "./row-flags";
import { getAutoplaySpan } from "./use-clip-audio";

export const buildFlagHref = ({ call, flag }: ReviewClip) => `/calls/${call.id}?flag=${flag.id}`;

export const toggleLoop = (player: Player, clip: ReviewClip) =>
  player.setLoop(player.state.loop ? null : getAutoplaySpan(clip));

/** One flag with its audio, lines and evidence. `children` are the verdict controls. */
export function ReviewClipView({ clip, player, children }: { clip: ReviewClip; player: Player; children: ReactNode }) {
  const { flag, call, rows } = clip;
  const activeRowIndex = usePlayerState(player, ({ timeMs }) => findLineIndex(rows, timeMs));
  const looping = usePlayerState(player, ({ loop }) => loop !== null);
  const failed = usePlayerState(player, (state) => state.failed);
  const rowFlags = groupFlagsByRow(rows, [flag]);
  const { label, tone } = SEVERITY_STYLES[flag.severity];
  const replay = () => player.playSpan(getAutoplaySpan(clip));

  return (
    <article aria-label="Clip" data-flag={flag.id} className="flex min-h-0 flex-1 flex-col">
      <div className="shrink-0 border-b px-4 pt-3 pb-2">
        <div className="flex items-center gap-2">
          <h2 className="shrink-0 font-semibold text-[15px]">{FLAG_KINDS[flag.kind].label}</h2>
          <Badge tone={tone}>
            <SeverityIcon severity={flag.severity} size={12} />
            {label}
          </Badge>
          <Link
            href={buildFlagHref(clip)}
            target="_blank"
            prefetch={false}
            className="ml-auto flex min-w-0 items-center gap-0.5 text-muted hover:text-ink"
          >
            <span className="truncate">{call.name}</span>
            <ArrowUpRight size={13} className="shrink-0" />
          </Link>
          <OriginBadge origin={call.origin} />
          <TagBadges tags={call.tags} maxCount={2} />
        </div>
        <p aria-live="polite" className="wrap-anywhere mt-1 min-h-6 text-[15px]">
          {flag.message}
        </p>
        <ReviewClipWaveform clip={clip} player={player} />
        <div className="mt-1 flex items-center gap-2">
          <PlayButton player={player} />
          <PlayerClock player={player} durationMs={clip.durationMs} />
          <div className="flex">
            <IconButton icon={RotateCcw} label="Play again" keys="R" onClick={replay} />
            <IconButton
              icon={Repeat}
              label="Loop"
              keys="L"
              aria-pressed={looping}
              onClick={() => toggleLoop(player, clip)}
            />
            <SpeedMenu player={player} />
          </div>
          {clip.speakersKnown && <SoloControl player={player} />}
          {failed && (
            <span role="alert" className="text-bad">
              The audio could not be loaded.
            </span>
          )}
        </div>
      </div>
      <div key={flag.id} className="flex min-h-0 flex-1">
        <section aria-label="Lines around it" className="relative min-w-0 flex-1 overflow-y-auto py-1.5">
          {rows.map((row, index) => (
            <TimelineRowView
              key={row.key}
              row={row}
              active={index === activeRowIndex}
              speakersKnown={clip.speakersKnown}
              onPlay={(ms) => player.playFrom(ms)}
            >
              <RowFlags flags={rowFlags.get(row.key)} onPick={replay} />
            </TimelineRowView>
          ))}
        </section>
        <div className="flex w-90 shrink-0 flex-col border-l bg-canvas 2xl:w-105">
          <section
            aria-label="Evidence"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
            tabIndex={0}
            className="relative min-h-0 flex-1 overflow-y-auto px-4 py-3 -outline-offset-2"
          >
            <FlagEvidence flag={flag} />
          </section>
          <div className="flex flex-col gap-2 px-4 pt-1 pb-3">{children}</div>
        </div>
      </div>
    </article>
  );
}
