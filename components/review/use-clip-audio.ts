import { useEffect, useEffectEvent, useState } from "react";
import type { Player } from "@/components/ui/player/player";
import { fetchOk } from "@/components/ui/requests";
import { expandSpan, type Span } from "@/lib/eval/span";
import type { ReviewClip } from "@/lib/features/review/clip";

const LEAD_IN_MS = 900;

const buildClipUrl = ({ call, span }: ReviewClip) =>
  `/api/calls/${call.id}/clip?start_ms=${span.start_ms}&end_ms=${span.end_ms}`;

/** The autoplayed span: the flag, padded by `LEAD_IN_MS` on each side. */
export function getAutoplaySpan({ flag, span }: ReviewClip): Span {
  return expandSpan(flag, LEAD_IN_MS, span.end_ms);
}

/** Keeps these clips' audio in memory, and plays `current` as soon as it changes. */
export function useReviewClipAudio(player: Player, clips: ReviewClip[], current: ReviewClip | undefined): void {
  /** Maps a clip URL to its object URL, or to null while it downloads. */
  const [objectUrls] = useState(() => new Map<string, string | null>());

  const syncAudioCache = useEffectEvent((clipUrls: string[]) => {
    for (const [clipUrl, objectUrl] of objectUrls) {
      if (clipUrls.includes(clipUrl)) continue;
      if (objectUrl) URL.revokeObjectURL(objectUrl);
      objectUrls.delete(clipUrl);
    }
    for (const clipUrl of clipUrls.filter((candidate) => !objectUrls.has(candidate))) {
      objectUrls.set(clipUrl, null);
      fetchOk(clipUrl)
        .then((response) => response.blob())
        .then((blob) => objectUrls.get(clipUrl) === null && objectUrls.set(clipUrl, URL.createObjectURL(blob)))
        .catch(() => objectUrls.delete(clipUrl));
    }
  });

  const playCurrentClip = useEffectEvent(() => {
    if (!current) return player.unload();
    const span = getAutoplaySpan(current);
    player.load(objectUrls.get(buildClipUrl(current)) ?? buildClipUrl(current), span.start_ms, current.span.start_ms);
    player.playSpan(span);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new flag starts the audio, not a note on this one.
  useEffect(() => playCurrentClip(), [current?.flag.id]);

  const clipUrls = clips.map(buildClipUrl).join(" ");
  useEffect(() => syncAudioCache(clipUrls.split(" ").filter(Boolean)), [clipUrls]);
  useEffect(() => () => syncAudioCache([]), []);
}
