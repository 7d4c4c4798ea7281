"use client";

import { CircleAlert, Play, Square } from "lucide-react";
import { expandSpan, type Span } from "@/lib/eval/span";
import { IconButton } from "./button";
import { usePlayer, usePlayerState } from "./player/use-player";

/** Padding on each side of the span, so that the speech around a silence is audible. */
const PADDING_MS = 1500;
const MAX_CLIP_MS = 60_000;

export function ClipButton({ callId, span, name }: { callId: number; span: Span; name: string }) {
  const player = usePlayer();
  const playing = usePlayerState(player, (state) => state.playing);
  const failed = usePlayerState(player, (state) => state.failed);

  function togglePlayback() {
    if (playing) return player.toggle();
    const { start_ms, end_ms } = expandSpan(span, PADDING_MS);
    player.load(`/api/calls/${callId}/clip?start_ms=${start_ms}&end_ms=${Math.min(end_ms, start_ms + MAX_CLIP_MS)}`);
    player.play();
  }

  return (
    <IconButton
      variant={failed ? "danger" : "secondary"}
      icon={failed ? CircleAlert : playing ? Square : Play}
      label={failed ? "It cannot be played. Its audio may have been deleted." : `${playing ? "Stop" : "Play"} ${name}`}
      onClick={togglePlayback}
    />
  );
}
