import { useEffect, useEffectEvent, useRef, useState } from "react";
import { postJson } from "@/components/ui/requests";
import type { Verdict } from "@/lib/eval/call-types";
import type { ReviewClip } from "@/lib/features/review/clip";
import { buildVerdictChange } from "@/lib/features/review/entity-hypotheses";
import type { QueueFilter } from "@/lib/features/review/filter";
import type { LabelChange } from "@/lib/features/review/label";
import type { QueueRequest } from "@/lib/features/review/queue";
import { useLabelOutbox } from "./flags/label-outbox";

const PREFETCH_COUNT = 5;
const RENEWAL_INTERVAL_MS = 20_000;
/** After this long without input, reservations are no longer renewed and expire. */
const IDLE_TIMEOUT_MS = 5 * 60_000;
const NEXT_CLIPS_PATH = "/api/review/next";

interface CompletedReview {
  clip: ReviewClip;
  /** Null when it was skipped. */
  verdict: Verdict | null;
}

interface ReviewQueueState {
  /** The first is the one on the screen. */
  reservedClips: ReviewClip[];
  done: CompletedReview[];
  /** Whether the last response had fewer clips than requested. */
  exhausted: boolean;
  error?: Error;
}

const getFlagId = (clip: ReviewClip) => clip.flag.id;

/** One reviewer's queue state for `filter`. Clips are prefetched, so advancing never waits for the server. */
export function useReviewQueue(filter: QueueFilter) {
  const outbox = useLabelOutbox();
  const [state, setState] = useState<ReviewQueueState>({ reservedClips: [], done: [], exhausted: false });
  const [tabId] = useState(() => Math.random().toString(36));
  const [refillCount, setRefillCount] = useState(0);
  const refillState = useRef<"no" | "yes" | "again">("no");
  const lastActivityAt = useRef(Date.now());

  const buildRequest = (holding: number[], requestedCount: number): QueueRequest => {
    const skipped = state.done.filter(({ verdict }) => !verdict).map(({ clip }) => getFlagId(clip));
    return { tab: tabId, filter, holding, skipped, want: requestedCount };
  };
  const requestRefill = () => setRefillCount((count) => count + 1);

  const refill = useEffectEvent(async () => {
    if (refillState.current !== "no") {
      refillState.current = "again";
      return;
    }
    refillState.current = "yes";
    const requestedCount = Math.max(0, PREFETCH_COUNT - state.reservedClips.length);
    const holding = [...state.reservedClips.map(getFlagId), ...outbox.listWrites().map(({ flagId }) => flagId)];
    try {
      const { clips, lost } = await postJson(NEXT_CLIPS_PATH, buildRequest(holding, requestedCount));
      setState(({ reservedClips, done }) => {
        const newClips = clips.filter(
          (clip) => !reservedClips.some((reserved) => getFlagId(reserved) === getFlagId(clip)),
        );
        return {
          reservedClips: [...reservedClips.filter((clip) => !lost.includes(getFlagId(clip))), ...newClips],
          done,
          exhausted: clips.length < requestedCount,
        };
      });
      if (
        lost.length > 0 &&
        clips.length === requestedCount &&
        state.reservedClips.some((clip) => lost.includes(getFlagId(clip)))
      )
        refillState.current = "again";
    } catch (error) {
      setState((current) => ({ ...current, error: error as Error }));
    }
    if (refillState.current !== "yes") requestRefill();
    refillState.current = "no";
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: each change of either value triggers a refill.
  useEffect(() => void refill(), [state.done, refillCount]);

  const releaseReservations = useEffectEvent(() => {
    const unsaved = outbox.listWrites().map(({ flagId }) => flagId);
    navigator.sendBeacon(NEXT_CLIPS_PATH, JSON.stringify(buildRequest(unsaved, 0)));
  });
  useEffect(() => {
    const listenerController = new AbortController();
    const isIdle = () => Date.now() - lastActivityAt.current > IDLE_TIMEOUT_MS;
    const renewalTimer = setInterval(() => isIdle() || setRefillCount((count) => count + 1), RENEWAL_INTERVAL_MS);
    const onActivity = () => {
      if (isIdle()) setRefillCount((count) => count + 1);
      lastActivityAt.current = Date.now();
    };
    for (const event of ["keydown", "pointermove"]) window.addEventListener(event, onActivity, listenerController);
    window.addEventListener("pagehide", () => releaseReservations(), listenerController);
    return () => {
      clearInterval(renewalTimer);
      listenerController.abort();
      releaseReservations();
    };
  }, []);

  const [clip] = state.reservedClips;
  const last = state.done.at(-1);

  /** Records `verdict` for the current clip, or skips it if `verdict` is null, and advances. */
  function finish(verdict: Verdict | null): void {
    if (!clip) return;
    if (verdict) outbox.add({ flagId: getFlagId(clip), ...buildVerdictChange(clip.flag, verdict) });
    setState((current) => ({
      ...current,
      reservedClips: current.reservedClips.filter((reserved) => getFlagId(reserved) !== getFlagId(clip)),
      done: [...current.done, { clip, verdict }],
    }));
  }

  function undo(): void {
    if (!last) return;
    if (last.verdict) outbox.add({ flagId: getFlagId(last.clip), verdict: null, said: last.clip.flag.said });
    setState((current) => ({
      ...current,
      reservedClips: [last.clip, ...current.reservedClips],
      done: current.done.slice(0, -1),
    }));
  }

  /** Saves `change` and applies it to the cached clip, which may be off screen and be restored by `undo`. */
  function annotate(flagId: number, change: LabelChange): void {
    outbox.add({ flagId, ...change });
    const applyChange = (reserved: ReviewClip) =>
      getFlagId(reserved) === flagId ? { ...reserved, flag: { ...reserved.flag, ...change } } : reserved;
    setState((current) => ({
      ...current,
      reservedClips: current.reservedClips.map(applyChange),
      done: current.done.map((entry) => ({ ...entry, clip: applyChange(entry.clip) })),
    }));
  }

  const judged = state.done.filter(({ verdict }) => verdict).length;
  return {
    ...state,
    clip,
    last,
    judged,
    skipped: state.done.length - judged,
    finish,
    undo,
    annotate,
    retry: requestRefill,
  };
}
