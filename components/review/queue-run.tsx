"use client";

import { CheckCheck, SkipForward, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/empty-state";
import { Kbd } from "@/components/ui/kbd";
import { createPlayerShortcuts } from "@/components/ui/player/controls";
import type { Player } from "@/components/ui/player/player";
import { type Shortcut, Shortcuts } from "@/components/ui/shortcuts";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { QueueFilter } from "@/lib/features/review/filter";
import { formatCount, formatPlural } from "@/lib/shared/format";
import { buildFlagHref, ReviewClipView, toggleLoop } from "./clip-view";
import { FIELD_SHORTCUTS, ReviewControls } from "./flags/review-controls";
import { buildVerdictShortcuts, VerdictBadge } from "./flags/verdict";
import { getAutoplaySpan, useReviewClipAudio } from "./use-clip-audio";
import { useReviewQueue } from "./use-review-queue";

interface QueueRunProps {
  filter: QueueFilter;
  player: Player;
  /** The number of open flags that match `filter`, from the latest summary response. */
  open: number | undefined;
  onRestart: () => void;
}

/** `open` minus the verdicts given in this tab since `open` was fetched. */
function useRemainingCount(open: number | undefined, judged: number): number | undefined {
  const [baseline, setBaseline] = useState({ open, judged });
  if (baseline.open !== open) setBaseline({ open, judged });
  return open === undefined ? undefined : Math.max(0, open - (judged - baseline.judged));
}

export function QueueRun({ filter, player, open, onRestart }: QueueRunProps) {
  const queue = useReviewQueue(filter);
  const { clip, last, finish, undo } = queue;
  const remaining = useRemainingCount(open, queue.judged);
  useReviewClipAudio(player, last ? [...queue.reservedClips, last.clip] : queue.reservedClips, clip);

  const group = "Flags";
  const shortcuts: Shortcut[] = [
    ...buildVerdictShortcuts(finish),
    { group, keys: ["j"], label: "Skip for now", run: () => finish(null) },
    { group, keys: ["z", "k"], label: "Undo and go back", run: undo },
    ...FIELD_SHORTCUTS,
    { group, keys: ["o"], label: "Open the whole call", run: () => clip && window.open(buildFlagHref(clip)) },
    {
      group: "Playback",
      keys: ["r", "Enter"],
      label: "Play again",
      run: () => clip && player.playSpan(getAutoplaySpan(clip)),
    },
    { group: "Playback", keys: ["l"], label: "Loop", run: () => clip && toggleLoop(player, clip) },
    ...createPlayerShortcuts(player, { solo: clip?.speakersKnown ?? false }),
  ];

  function renderEmptyState(): ReactNode {
    if (queue.error) return <ErrorState message={queue.error.message} onRetry={queue.retry} />;
    if (!queue.exhausted) return <LoadingState />;
    const reservedByOthersCount = (remaining ?? 0) - queue.skipped;
    const nextAction = queue.skipped ? (
      <Button onClick={onRestart}>Go through the {formatCount(queue.skipped)} skipped</Button>
    ) : (
      <LinkButton href="/calls">Go to calls</LinkButton>
    );
    return (
      <EmptyState icon={CheckCheck} title="Nothing left to review" action={nextAction}>
        {queue.judged > 0 && `You judged ${formatPlural(queue.judged, "clip")}. `}
        {reservedByOthersCount > 0
          ? `Other reviewers have ${formatCount(reservedByOthersCount)} in hand.`
          : "New flags that match appear here by themselves."}
      </EmptyState>
    );
  }

  return (
    <>
      {clip ? (
        <ReviewClipView clip={clip} player={player}>
          <ReviewControls
            flag={clip.flag}
            onJudge={finish}
            onChange={(change) => queue.annotate(clip.flag.id, change)}
          />
        </ReviewClipView>
      ) : (
        renderEmptyState()
      )}
      <footer className="flex h-11 shrink-0 items-center gap-2 border-t px-4">
        <Button size="sm" icon={Undo2} disabled={!last} onClick={undo}>
          Undo <Kbd>Z</Kbd>
        </Button>
        <Button size="sm" icon={SkipForward} disabled={!clip} onClick={() => finish(null)}>
          Skip <Kbd>J</Kbd>
        </Button>
        <p role="status" className="ml-1 flex min-w-0 flex-1 items-center gap-2 text-muted text-xs">
          {last && (
            <>
              {last.verdict ? <VerdictBadge verdict={last.verdict} /> : <Badge>Skipped</Badge>}
              <span className="truncate">
                {FLAG_KINDS[last.clip.flag.kind].label} in {last.clip.call.name}
              </span>
            </>
          )}
        </p>
        <span className="text-muted text-xs tabular-nums">
          {formatCount(queue.judged)} judged{remaining !== undefined && ` · ${formatCount(remaining)} to go`}
        </span>
        <Shortcuts shortcuts={shortcuts} />
      </footer>
    </>
  );
}
