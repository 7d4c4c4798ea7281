import { createAgentClip } from "@/lib/eval/judges/audio/clips";
import { listReferenceClips } from "@/lib/eval/judges/audio/references";
import { MIN_JUDGED_SPEECH_MS } from "@/lib/eval/judges/parameters";
import type { ReadClip, ReferenceSource } from "@/lib/eval/judges/services";
import type { PairwiseComparison } from "@/lib/eval/judges/types";
import { getDurationMs, hasOverlap, type Span } from "@/lib/eval/span";
import { readClip } from "@/lib/features/calls/clip";
import { findCall, getCallReport } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import type { Call } from "@/lib/server/db/schema/calls";
import { InputError } from "@/lib/shared/errors";
import {
  addMarkedClip,
  listMarkedClips,
  listMarkedClipsOfCall,
  listPreviousReleaseCallIds,
} from "./queries/references";

export const MAX_MARKED_CLIPS = 30;
const MAX_RELEASE_CALLS = 10;

export const REFERENCE_HINT =
  "There is no clip to compare with yet. Open a call where the agent sounds right and mark one of its turns as good in the Judges tab, or tag calls with their release.";

export function createAgentClipReader(call: Pick<Call, "directory">): ReadClip {
  return async (span) => {
    const { channels, sampleRate } = await readClip(call, span, "agent");
    return { samples: channels[0] ?? new Int16Array(), sampleRate };
  };
}

/** Marks the agent's speech in `span` as a reference clip. Throws if the pairwise judge could not use it. */
export function markReference(
  { callId, span, note }: { callId: number; span: Span; note: string },
  userId: string,
): void {
  const [source] = loadCallReferenceSources(callId, span);
  if (!source)
    throw new InputError(
      `Call ${callId} cannot be a reference: that needs an evaluated call in which the agent has its own channel.`,
    );
  const turns = source.report.turns.filter((turn) => turn.ch === "agent" && hasOverlap(turn, span));
  if (turns.length === 0)
    throw new InputError("The agent is not speaking there. Move the playhead to one of its turns.");
  const speechSpan = createAgentClip(turns);
  const marked =
    getDurationMs(span) < MIN_JUDGED_SPEECH_MS
      ? speechSpan
      : { start_ms: Math.max(span.start_ms, speechSpan.start_ms), end_ms: Math.min(span.end_ms, speechSpan.end_ms) };
  if (listReferenceClips({ ...source, marked }).length === 0)
    throw new InputError("The agent says too little in this call for it to be a reference.");
  if (listMarkedClipsOfCall(callId).some((clip) => hasOverlap(clip, marked)))
    throw new InputError("That speech is already a reference.");
  addMarkedClip({ callId, start_ms: marked.start_ms, end_ms: marked.end_ms, note, userId });
}

function loadCallReferenceSources(callId: number, marked?: Span): ReferenceSource[] {
  const [call, report] = [findCall(callId), getCallReport(callId)];
  if (!call || !report?.separate_speakers) return [];
  const origin = marked ? "marked" : "previous-release";
  return [
    {
      origin,
      call_id: String(callId),
      report,
      tags: getCallTags(callId),
      marked,
      readClip: createAgentClipReader(call),
    },
  ];
}

/** The marked clips, the previous release's calls, and the release calls referenced by `previousComparisons`. */
export function loadReferenceSources(call: Call, previousComparisons: PairwiseComparison[]): ReferenceSource[] {
  const tags = getCallTags(call.id);
  const releaseCalls = new Set([
    ...previousComparisons.flatMap(({ reference }) =>
      reference.origin === "previous-release" ? [Number(reference.call_id)] : [],
    ),
    ...listPreviousReleaseCallIds(call, tags, MAX_RELEASE_CALLS),
  ]);
  return [
    ...listMarkedClips(MAX_MARKED_CLIPS, tags.agent).flatMap(({ callId, start_ms, end_ms }) =>
      loadCallReferenceSources(callId, { start_ms, end_ms }),
    ),
    ...[...releaseCalls].flatMap((callId) => loadCallReferenceSources(callId)),
  ];
}
