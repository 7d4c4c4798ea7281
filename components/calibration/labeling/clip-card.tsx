"use client";

import clsx from "clsx";
import { Play, RotateCcw } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { LoadingState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { PlayButton, PlayerClock, SpeedMenu } from "@/components/ui/player/controls";
import type { Player } from "@/components/ui/player/player";
import { SpeakerName } from "@/components/ui/speaker";
import type { BlindItem } from "@/lib/features/calibration/service/labeling";
import { LabelingWaveform } from "./clip-wave";
import type { PairSide } from "./use-clip";
import type { ItemPlayback } from "./use-item-playback";

interface ClipCardProps {
  item: BlindItem;
  sides: readonly PairSide[];
  player: Player;
  playback: ItemPlayback;
  /** Whether to show the log, even if it is empty. */
  showsLog: boolean;
}

export function ClipCard({ item, sides, player, playback, showsLog }: ClipCardProps) {
  const isPair = sides.length > 1;
  return (
    <Card flush className={clsx("flex flex-col divide-y", item.lines.length > 2 ? "min-h-72" : "shrink-0")}>
      {sides.map((side) => {
        const { data: clip, error, refetch } = playback.clips[side];
        const current = side === playback.side;
        return (
          <div key={side} className={clsx("flex shrink-0 items-center gap-3 p-3", isPair ? "h-24" : "h-36")}>
            {isPair && (
              <Button
                icon={Play}
                aria-pressed={current}
                aria-label={`Play ${side.toUpperCase()}`}
                onClick={() => playback.play(side)}
              >
                {side.toUpperCase()}
              </Button>
            )}
            <div className="grid h-full min-w-0 flex-1 grid-rows-[100%] items-center">
              {clip ? (
                <LabelingWaveform
                  clip={clip}
                  ch={item.ch}
                  focus={item.focus}
                  player={current ? player : undefined}
                  onSeek={(ms) => playback.play(side, ms)}
                />
              ) : error ? (
                <Notice
                  tone="bad"
                  action={
                    <Button size="sm" onClick={() => refetch()}>
                      Try again
                    </Button>
                  }
                >
                  {error.message}
                </Notice>
              ) : (
                <LoadingState />
              )}
            </div>
          </div>
        );
      })}
      <div className="flex h-11 shrink-0 items-center gap-2 px-3">
        <PlayButton player={player} />
        <IconButton icon={RotateCcw} label="Play from the start" keys="R" onClick={playback.restart} />
        <PlayerClock player={player} durationMs={playback.clips[playback.side].data?.durationMs ?? 0} />
        <SpeedMenu player={player} />
        {item.focus && <span className="ml-auto text-muted text-xs">Judge the shaded part only</span>}
      </div>
      {showsLog && <LogLines lines={item.lines} />}
    </Card>
  );
}

function LogLines({ lines }: Pick<BlindItem, "lines">) {
  return (
    <section
      aria-label="The log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log scrolls, and must do so from the keyboard
      tabIndex={0}
      className="flex min-h-11 flex-col gap-1.5 overflow-y-auto p-3 -outline-offset-2"
    >
      {lines.length === 0 && <p className="text-muted">The log has no text here.</p>}
      {lines.map(({ by, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the lines have no ids and never move
        <p key={index} className="flex items-baseline gap-2">
          {by === "tool" ? (
            <span className="w-10 shrink-0 font-medium text-muted text-xs">Tool</span>
          ) : (
            <SpeakerName speaker={by} className="w-10 shrink-0" />
          )}
          <span
            dir="auto"
            className={clsx("wrap-anywhere min-w-0", by === "tool" ? "font-mono text-muted text-xs" : "text-[14px]")}
          >
            {text}
          </span>
        </p>
      ))}
    </section>
  );
}
