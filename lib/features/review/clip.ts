import { readFile } from "node:fs/promises";
import { PEAKS_PER_SECOND } from "@/lib/eval/audio/types";
import { expandSpan, type Span } from "@/lib/eval/span";
import { getCallFilePath } from "@/lib/features/calls/files";
import { getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import type { ReviewedFlag } from "@/lib/features/calls/queries/flags";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { buildTimelineRows } from "@/lib/features/calls/timeline-rows";

/** Audio loaded before and after a flag, beyond the autoplayed span. */
const CONTEXT_MS = 4000;
const MAX_CLIP_MS = 120_000;
const CONTEXT_LINE_COUNT = 2;

async function readPeaks(path: string, channelCount: number, span: Span): Promise<number[][]> {
  const bytes = await readFile(path);
  const getByteOffset = (channel: number, ms: number) =>
    (channel * bytes.length) / channelCount + Math.floor((ms / 1000) * PEAKS_PER_SECOND);
  return Array.from({ length: channelCount }, (_, channel) => [
    ...bytes.subarray(getByteOffset(channel, span.start_ms), getByteOffset(channel, span.end_ms)),
  ]);
}

/** Loads everything that the review queue displays for `flag`, except its audio. */
export async function loadReviewClip(flag: ReviewedFlag) {
  const call = requireCall(flag.callId);
  const report = getCallReport(call.id);
  if (!report) throw new Error(`Call ${call.id} has a flag and no report.`);
  const { start_ms, end_ms } = expandSpan(flag, CONTEXT_MS, report.duration_ms);
  const span = { start_ms, end_ms: Math.min(end_ms, start_ms + MAX_CLIP_MS) };

  const rows = buildTimelineRows(report);
  const lines = rows.filter((row) => row.type === "line");
  const fromMs = lines.filter((line) => line.end_ms <= flag.start_ms).at(-CONTEXT_LINE_COUNT)?.start_ms ?? 0;
  const toMs = lines.filter((line) => line.start_ms >= Math.min(flag.end_ms, span.end_ms))[CONTEXT_LINE_COUNT]
    ?.start_ms;

  return {
    flag,
    call: { id: call.id, name: call.name, origin: call.origin, startedAt: call.startedAt, tags: getCallTags(call.id) },
    span,
    durationMs: report.duration_ms,
    speakersKnown: report.separate_speakers,
    rows: rows.filter((row) => row.start_ms >= fromMs && (toMs === undefined || row.start_ms < toMs)),
    // If peaks.bin is missing, the flag can still be reviewed from its evidence.
    peaks: await readPeaks(getCallFilePath(call, "peaks.bin"), Math.min(2, report.audio.channels), span).catch(
      () => [],
    ),
  };
}

export type ReviewClip = Awaited<ReturnType<typeof loadReviewClip>>;
