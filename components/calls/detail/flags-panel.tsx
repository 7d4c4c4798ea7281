"use client";

import clsx from "clsx";
import { ArrowLeftRight, CircleCheck } from "lucide-react";
import { useEffect, useRef } from "react";
import { FlagEvidence } from "@/components/review/flags/evidence";
import { ReviewControls } from "@/components/review/flags/review-controls";
import { VerdictBadge } from "@/components/review/flags/verdict";
import { AddToSuite } from "@/components/suites/add-to-suite";
import { Badge } from "@/components/ui/badge";
import { EmptyState, LoadingState } from "@/components/ui/empty-state";
import { SeverityIcon } from "@/components/ui/flag-display";
import { LocalTime } from "@/components/ui/local-time";
import { FLAG_KINDS } from "@/lib/eval/flags";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { formatClock } from "@/lib/shared/format";
import type { CallPlayback } from "./use-call-playback";
import type { FlagLabeling } from "./use-flag-labeling";

function FlagReview({ flag, labeling }: { flag: ReviewedFlag; labeling: FlagLabeling }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.parentElement?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={element} className="flex flex-col gap-2.5 px-4 pb-3">
      {!flag.addedBy && <FlagEvidence flag={flag} />}
      <ReviewControls
        flag={flag}
        onJudge={(verdict) => labeling.judge(flag, verdict)}
        onChange={(change) => labeling.save({ flagId: flag.id, ...change })}
      />
      <AddToSuite flag={flag} />
      {flag.verdict && flag.verdictAt && (
        <p className="flex gap-1 text-muted text-xs">
          <span className="truncate">{flag.verdictByName ?? "Imported"}</span>· <LocalTime timestamp={flag.verdictAt} />
          <button type="button" className="link ml-auto" onClick={() => labeling.judge(flag, null)}>
            Reopen
          </button>
        </p>
      )}
    </div>
  );
}

interface FlagsPanelProps {
  playback: CallPlayback;
  labeling: FlagLabeling;
  /** Whether the evaluation is still running. */
  pending: boolean;
  /** Whether flags are withheld until a user confirms the channels. */
  rolesUnconfirmed: boolean;
}

export function FlagsPanel({ playback, labeling, pending, rolesUnconfirmed }: FlagsPanelProps) {
  if (playback.flags.length === 0) {
    if (pending) return <LoadingState label="No flags so far; still checking" />;
    if (rolesUnconfirmed) {
      return (
        <EmptyState icon={ArrowLeftRight} title="Flags are on hold">
          Confirm or swap the channels to see them.
        </EmptyState>
      );
    }
    return (
      <EmptyState icon={CircleCheck} title="No flags">
        Nothing that was measured went wrong.
      </EmptyState>
    );
  }

  return (
    <ul aria-label="Flags">
      {playback.flags.map((flag) => {
        const isSelected = flag.id === playback.flag?.id;
        return (
          <li
            key={flag.id}
            aria-current={isSelected}
            className={clsx("border-b", isSelected && "bg-canvas shadow-[inset_2px_0_var(--color-accent)]")}
          >
            <button
              type="button"
              onClick={() => playback.playFlag(flag)}
              className={clsx("block w-full px-4 py-2.5 text-left -outline-offset-2", !isSelected && "hover:bg-canvas")}
            >
              <span className="flex h-5 items-center gap-1.5">
                <SeverityIcon severity={flag.severity} />
                <span className="mr-auto truncate font-semibold">{FLAG_KINDS[flag.kind].label}</span>
                {!flag.raised && !flag.addedBy && (
                  <Badge title="The latest evaluation does not raise it">Not raised now</Badge>
                )}
                {flag.verdict && <VerdictBadge verdict={flag.verdict} />}
                <span className="text-muted text-xs tabular-nums">{formatClock(flag.start_ms)}</span>
              </span>
              <span className={clsx("wrap-anywhere mt-1", isSelected ? "block" : "line-clamp-2 text-muted")}>
                {flag.message}
              </span>
            </button>
            {isSelected && <FlagReview flag={flag} labeling={labeling} />}
          </li>
        );
      })}
    </ul>
  );
}
