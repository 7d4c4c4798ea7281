"use client";

import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { usePlayer, usePlayerState } from "@/components/ui/player/use-player";
import { Progress } from "@/components/ui/progress";
import { computeClipDurationMs } from "@/lib/eval/judges/audio/clips";
import type { AgentClip } from "@/lib/eval/judges/types";
import { formatClock } from "@/lib/shared/format";

/** The URL of the agent's audio in `spans`, concatenated as it was sent to the judge. */
function buildAgentClipUrl(callId: number | string, { spans }: Pick<AgentClip, "spans">): string {
  return `/api/calls/${callId}/agent-clip?spans=${spans.map(({ start_ms, end_ms }) => `${start_ms}-${end_ms}`).join(",")}`;
}

interface AgentClipPlayerProps {
  callId: number | string;
  clip: AgentClip;
  /** Completes "Play ...". */
  name: string;
  children: ReactNode;
}

export function AgentClipPlayer({ callId, clip, name, children }: AgentClipPlayerProps) {
  const player = usePlayer();
  const { playing, timeMs, failed } = usePlayerState(player, (state) => state);
  const url = buildAgentClipUrl(callId, clip);
  const durationMs = computeClipDurationMs(clip.spans);

  function togglePlayback() {
    // Fetched on the first press, as most clips are never played.
    if (failed || player.audio.getAttribute("src") !== url) player.load(url);
    player.toggle();
  }

  return (
    <div className="flex items-center gap-2">
      <IconButton
        variant="secondary"
        icon={playing ? Pause : Play}
        label={`${playing ? "Pause" : "Play"} ${name}`}
        onClick={togglePlayback}
      />
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex gap-2 text-xs">
          <span className="min-w-0 flex-1 truncate">{children}</span>
          <span className="text-muted tabular-nums">{formatClock(durationMs)}</span>
        </div>
        {failed ? (
          <p role="alert" className="text-bad text-xs">
            It cannot be played. Its call may have been deleted.
          </p>
        ) : (
          <Progress label={`Position in ${name}`} fraction={Math.min(1, timeMs / durationMs)} />
        )}
      </div>
    </div>
  );
}
