import { useEffect, useState } from "react";
import type { Player } from "@/components/ui/player/player";
import { type PairSide, useLabelingClip } from "./use-clip";

/** Plays an item as soon as it is shown: its clip, or A and then B of a pair. */
export function useItemPlayback(player: Player, itemId: string, isPair: boolean) {
  const clips = { a: useLabelingClip(itemId, "a"), b: useLabelingClip(itemId, isPair ? "b" : "a") };
  const [cue, setCue] = useState<{ side: PairSide; atMs: number; continueToB: boolean }>({
    side: "a",
    atMs: 0,
    continueToB: isPair,
  });
  const audio = clips[cue.side].data?.audio;

  useEffect(() => {
    if (!audio) return;
    const url = URL.createObjectURL(audio);
    const playSideB = () => cue.continueToB && setCue({ side: "b", atMs: 0, continueToB: false });
    player.audio.addEventListener("ended", playSideB);
    player.load(url, cue.atMs);
    player.play();
    return () => {
      player.audio.removeEventListener("ended", playSideB);
      player.unload();
      URL.revokeObjectURL(url);
    };
  }, [player, audio, cue]);

  return {
    clips,
    side: cue.side,
    ready: clips.a.isSuccess && clips.b.isSuccess,
    play: (side: PairSide, atMs = 0) => setCue({ side, atMs, continueToB: false }),
    restart: () => setCue({ side: "a", atMs: 0, continueToB: isPair }),
  };
}

export type ItemPlayback = ReturnType<typeof useItemPlayback>;
