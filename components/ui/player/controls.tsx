"use client";

import { Gauge, Pause, Play } from "lucide-react";
import { formatClock } from "@/lib/shared/format";
import { Button, IconButton } from "../button";
import { Menu, MenuCheckboxItem } from "../menu";
import { SegmentedControl } from "../segmented-control";
import type { Shortcut } from "../shortcuts";
import { PLAYBACK_RATES, type Player } from "./player";
import { usePlayerState } from "./use-player";

const SKIP_MS = 3000;

export function PlayButton({ player }: { player: Player }) {
  const playing = usePlayerState(player, (state) => state.playing);
  return (
    <IconButton
      variant="primary"
      icon={playing ? Pause : Play}
      label={playing ? "Pause" : "Play"}
      keys="Space"
      onClick={() => player.toggle()}
      className="rounded-full! [&_svg]:size-3 [&_svg]:fill-current"
    />
  );
}

export function PlayerClock({ player, durationMs }: { player: Player; durationMs: number }) {
  const time = usePlayerState(player, ({ timeMs }) => formatClock(timeMs, { tenths: true }));
  return (
    <span className="whitespace-nowrap text-muted tabular-nums">
      <span role="timer" aria-label="Playhead" className="font-medium text-ink">
        {time}
      </span>{" "}
      / {formatClock(durationMs)}
    </span>
  );
}

export function SpeedMenu({ player }: { player: Player }) {
  const currentRate = usePlayerState(player, (state) => state.rate);
  return (
    <Menu
      align="start"
      trigger={
        <Button variant="ghost" size="sm" icon={Gauge} className="tabular-nums">
          <span className="sr-only">Speed</span> {currentRate}×
        </Button>
      }
    >
      {PLAYBACK_RATES.map((rate) => (
        <MenuCheckboxItem key={rate} checked={rate === currentRate} onChange={() => player.setRate(rate)}>
          {rate}×
        </MenuCheckboxItem>
      ))}
    </Menu>
  );
}

const SOLO_OPTIONS = [
  { value: "both", label: "Both" },
  { value: "caller", label: "Caller" },
  { value: "agent", label: "Agent" },
] as const;

export function SoloControl({ player }: { player: Player }) {
  const solo = usePlayerState(player, (state) => state.solo);
  return (
    <SegmentedControl
      label="Listen to"
      options={SOLO_OPTIONS}
      value={solo ?? "both"}
      onChange={(value) => player.setSolo(value === "both" ? null : value)}
    />
  );
}

export function createPlayerShortcuts(player: Player, { solo }: { solo: boolean }): Shortcut[] {
  const group = "Playback";
  const createSkipHandler = (ms: number) => () => player.seek(player.state.timeMs + ms);
  return [
    { group, keys: [" "], label: "Play or pause", run: () => player.toggle() },
    { group, keys: ["ArrowLeft"], label: "Back 3 seconds", repeats: true, run: createSkipHandler(-SKIP_MS) },
    { group, keys: ["ArrowRight"], label: "Forward 3 seconds", repeats: true, run: createSkipHandler(SKIP_MS) },
    { group, keys: ["["], label: "Slower", run: () => player.stepRate(-1) },
    { group, keys: ["]"], label: "Faster", run: () => player.stepRate(1) },
    ...(solo ? [{ group, keys: ["s"], label: "Caller, agent or both", run: () => player.cycleSolo() }] : []),
  ];
}
