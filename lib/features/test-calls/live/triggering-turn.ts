import type { Flag } from "@/lib/eval/flags";
import type { Report } from "@/lib/eval/report";
import { hasOverlap, type Span, toSpan } from "@/lib/eval/span";
import { type ClipOptions, MAX_BARGE_IN_MS } from "./scenario";

/** A flag's span and evidence. For an entity flag, `said` is the reviewer's corrected text. */
type FlaggedFailure = Span & Pick<Flag, "evidence"> & { said: string };

/** The caller's turn during or just before `failure`, with its best available text and its barge-in time. */
export function findTriggeringTurn(
  { turns, events, overlaps: speechOverlaps }: Pick<Report, "turns" | "events" | "overlaps">,
  failure: FlaggedFailure,
): { span: Span; directions: ClipOptions } | undefined {
  // A backchannel is not a turn, but it can interrupt the agent.
  const backchannels = speechOverlaps.filter(({ kind }) => kind === "backchannel");
  const callerTurns = turns.filter(({ ch }) => ch === "caller");
  const span =
    [...callerTurns, ...backchannels].find((candidate) => hasOverlap(candidate, failure)) ??
    callerTurns.findLast((turn) => turn.start_ms <= failure.start_ms);
  if (!span) return undefined;

  const joinCallerText = (source: "reference" | "stt_live" | "stt_indep") =>
    events
      .filter(({ t_ms, end_ms = t_ms + 1 }) => hasOverlap(span, { start_ms: t_ms, end_ms }))
      .flatMap((event) => (event.src === source && event.ch === "caller" ? event.text : []))
      .join(" ");
  const { logged, heard } = failure.evidence;
  const live = joinCallerText("stt_live");
  const correctedText = logged && heard ? live.replace(String(logged), () => failure.said || String(heard)) : live;
  const interrupted = turns.find(
    ({ ch, start_ms, end_ms }) => ch === "agent" && start_ms < span.start_ms && span.start_ms < end_ms,
  );
  return {
    span: toSpan(span),
    directions: {
      text: joinCallerText("reference") || correctedText || joinCallerText("stt_indep"),
      barge_in_ms: interrupted && Math.min(MAX_BARGE_IN_MS, span.start_ms - interrupted.start_ms),
    },
  };
}
