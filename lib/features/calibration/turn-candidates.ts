import { getEventSpan } from "@/lib/eval/judges/lines";
import type { Report } from "@/lib/eval/report";
import { joinSpans } from "@/lib/eval/signal/spans";
import {
  compareByStart,
  expandSpan,
  getDurationMs,
  getOverlapMs,
  hasOverlap,
  SPEAKERS,
  type Span,
  type Speaker,
} from "@/lib/eval/span";
import { type DetectorKind, FLAG_QUESTIONS, type FlagQuestion } from "./flag-questions";
import type { CalibrationCandidate, DisplayedLogLine } from "./types";

const CONTEXT_MS = 1500;
const HANDOVER_MARGIN_MS = 700;
const MAX_WAIT_MS = 10_000;
/** Padding that includes a turn's onset and decay, but not the adjacent turn's words. */
const TURN_PADDING_MS = 150;

export function getEnclosingSpan(spans: readonly Span[]): Span {
  return {
    start_ms: Math.min(...spans.map((span) => span.start_ms)),
    end_ms: Math.max(...spans.map((span) => span.end_ms)),
  };
}

/** The item with the largest overlap with `span`, if any overlaps. Ties go to the shorter item. */
export function findMostOverlapping<Item>(
  items: readonly Item[],
  getItemSpan: (item: Item) => Span,
  span: Span,
): Item | undefined {
  // The 1 ms margin gives a nonzero overlap to zero-length and adjacent spans.
  const computeSharedMs = (item: Item) => getOverlapMs(expandSpan(getItemSpan(item), 1), expandSpan(span, 1));
  return items
    .filter((item) => computeSharedMs(item) > 0)
    .sort(
      (a, b) =>
        computeSharedMs(b) - computeSharedMs(a) || getDurationMs(getItemSpan(a)) - getDurationMs(getItemSpan(b)),
    )[0];
}

/**
 * Every region of a call where a failure of `kind` could occur. Regions are derived from turns, not flags, so a clip's
 * boundaries do not reveal whether it was flagged.
 */
export function listFlagCandidates(report: Report, kind: DetectorKind): CalibrationCandidate[] {
  const question = FLAG_QUESTIONS[kind];
  const regions = listRegions(report, question).map((region) => ({ ...region, flags: [] as Span[] }));
  for (const flag of report.flags.filter((raised) => raised.kind === kind)) {
    const possible = regions.filter(({ ch }) => question.scope !== "either" || ch === flag.ch);
    const region = findMostOverlapping(possible, ({ span }) => span, flag);
    if (region) region.flags.push(flag);
    else regions.push({ span: flag, ch: flag.ch, flags: [flag] });
  }

  return regions.map(({ span, ch, flags }) => {
    // The focus is extended only for a flag that the clip would truncate, such as a long tone.
    const clipSpan = expandSpan(span, CONTEXT_MS);
    const focus = getEnclosingSpan([
      span,
      ...flags.filter((flag) => getOverlapMs(flag, clipSpan) < getDurationMs(flag)),
    ]);
    return {
      spans: [expandSpan(focus, CONTEXT_MS, report.duration_ms)],
      ch: question.scope === "either" ? ch : null,
      focus,
      lines: question.aboutLog
        ? listLoggedLines(report, ch)
            .filter((line) => hasOverlap(line, span))
            .map(({ by, text }) => ({ by, text }))
        : [],
      machine: { label: flags.length > 0 ? "yes" : "no" },
      flagged: flags.length > 0,
    };
  });
}

function listRegions(report: Report, { scope, aboutLog }: FlagQuestion): { span: Span; ch: Speaker }[] {
  if (scope === "handover") return listHandoverSpans(report).map((span) => ({ span, ch: "agent" }));
  return (scope === "either" ? SPEAKERS : [scope]).flatMap((ch) =>
    joinSpans([...listSpeakerTurns(report, ch), ...(aboutLog ? listLoggedLines(report, ch) : [])], 0).map((span) => ({
      span,
      ch,
    })),
  );
}

/** The spans from the end of each caller turn to the start of the next turn, which may be earlier. */
function listHandoverSpans(report: Report): Span[] {
  const turns = report.turns.toSorted(compareByStart);
  return turns.flatMap((turn, index) => {
    if (turn.ch !== "caller") return [];
    const next = Math.min(turns[index + 1]?.start_ms ?? report.duration_ms, turn.end_ms + MAX_WAIT_MS);
    const between = { start_ms: Math.min(turn.end_ms, next), end_ms: Math.max(turn.end_ms, next) };
    return [expandSpan(between, HANDOVER_MARGIN_MS, report.duration_ms)];
  });
}

/** One candidate per caller turn. Turns that share a line are merged, so that every word belongs to one clip. */
export function listTranscriptionCandidates(report: Report): CalibrationCandidate[] {
  const live = listLoggedLines(report, "caller");
  if (live.length === 0 || !report.separate_speakers) return [];
  const recognized = report.events.flatMap((event) =>
    event.src === "stt_indep" && event.ch === "caller"
      ? [{ ...getEventSpan(event, report.duration_ms), text: event.text }]
      : [],
  );
  const getTextInSpan = (lines: (Span & { text: string })[], span: Span) =>
    lines
      .filter((line) => hasOverlap(line, span))
      .map(({ text }) => text)
      .join(" ");

  return joinSpans([...listSpeakerTurns(report, "caller"), ...live, ...recognized], 2 * TURN_PADDING_MS).map(
    (span) => ({
      spans: [expandSpan(span, TURN_PADDING_MS, report.duration_ms)],
      ch: "caller",
      focus: null,
      lines: [],
      machine: {
        label: getTextInSpan(live, span),
        ...(report.words.disagreement ? { independent: getTextInSpan(recognized, span) } : {}),
      },
    }),
  );
}

function listSpeakerTurns(report: Report, ch: Speaker): Span[] {
  return report.turns.filter((turn) => turn.ch === ch);
}

/** The logged lines of `ch`, without evaluation results. */
function listLoggedLines(report: Report, ch: Speaker): (DisplayedLogLine & Span)[] {
  return report.events.flatMap((event) => {
    if ((event.src !== "stt_live" && event.src !== "agent_text") || event.ch !== ch) return [];
    const text = event.src === "stt_live" ? event.text : (event.played ?? event.generated);
    return [{ ...getEventSpan(event, report.duration_ms), by: ch, text }];
  });
}
