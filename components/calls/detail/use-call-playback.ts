import { parseAsInteger, useQueryStates } from "nuqs";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { usePlayer, usePlayerState } from "@/components/ui/player/use-player";
import { SEVERITIES } from "@/lib/eval/flags";
import type { Report } from "@/lib/eval/report";
import { expandSpan, type Span } from "@/lib/eval/span";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import type { CallView } from "@/lib/features/review/queries";

/** The padding played on each side of a span. */
const SPAN_PADDING_MS = 600;

const positionParams = { t: parseAsInteger, flag: parseAsInteger };

function compareFlagsBySeverity(a: ReviewedFlag, b: ReviewedFlag): number {
  const getRank = (flag: ReviewedFlag) =>
    SEVERITIES.indexOf(flag.severity) + (flag.raised || flag.addedBy ? 0 : SEVERITIES.length);
  return getRank(a) - getRank(b) || a.start_ms - b.start_ms;
}

/** The playhead, the selected flag and the selected span. The first two are stored in the URL. */
export function useCallPlayback(call: CallView, report: Report) {
  const player = usePlayer();
  const [position, setPosition] = useQueryStates(positionParams);
  const [selection, setSelection] = useState<Span | null>(null);
  const flags = useMemo(() => call.flags.toSorted(compareFlagsBySeverity), [call.flags]);
  const linkedFlag = flags.find(({ id }) => id === position.flag);
  const flag = linkedFlag ?? flags[0];
  const padSpan = (span: Span) => expandSpan(span, SPAN_PADDING_MS, report.duration_ms);

  // `caller` invalidates the cache, since playback.wav is regenerated when the channels are swapped.
  const url = `/api/calls/${call.id}/audio?caller=${report.caller_channel}`;
  const getStartMs = useEffectEvent(() => position.t ?? (linkedFlag ? padSpan(linkedFlag).start_ms : 0));
  useEffect(() => player.load(url, getStartMs()), [player, url]);

  const pausedAtMs = usePlayerState(player, ({ playing, timeMs }) => (playing ? null : Math.round(timeMs)));
  useEffect(() => {
    if (pausedAtMs === null) return;
    const timer = setTimeout(() => setPosition({ t: pausedAtMs || null }), 200);
    return () => clearTimeout(timer);
  }, [pausedAtMs, setPosition]);

  const playSpan = (span: Span) => player.playSpan(padSpan(span));
  const chooseFlag = ({ id }: { id: number }) => void setPosition({ flag: id });
  function playFlag(next: ReviewedFlag | undefined): void {
    if (!next) return;
    chooseFlag(next);
    setSelection(null);
    playSpan(next);
  }

  return {
    player,
    flags,
    flag,
    selection,
    setSelection,
    chooseFlag,
    playFlag,
    playSpan,
    replay: () => (selection ? player.playSpan(selection) : playFlag(flag)),
    /** With no flag in the URL, the first step plays the displayed flag instead of skipping it. */
    stepFlag: (step: 1 | -1) =>
      playFlag(linkedFlag ? flags.at((flags.indexOf(linkedFlag) + step) % flags.length) : flag),
    /** Moves `edge` of the selected span to the playhead: the keyboard equivalent of dragging. */
    markEdge(edge: keyof Span) {
      const now = Math.round(player.state.timeMs);
      const emptySpan = { start_ms: now, end_ms: now };
      const span: Span = { ...(selection ?? emptySpan), [edge]: now };
      setSelection(span.start_ms <= span.end_ms ? span : emptySpan);
    },
    toggleLoop: () => player.setLoop(player.state.loop ? null : (selection ?? (flag ? padSpan(flag) : null))),
    buildPositionUrl() {
      const query = new URLSearchParams({
        t: String(Math.round(player.state.timeMs)),
        ...(linkedFlag && { flag: String(linkedFlag.id) }),
      });
      return `${location.origin}/calls/${call.id}?${query}`;
    },
  };
}

export type CallPlayback = ReturnType<typeof useCallPlayback>;
