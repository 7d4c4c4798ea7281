import { z } from "zod";
import { reportSchema } from "@/lib/eval/report";
import { flagSchema } from "@/lib/eval/schemas";
import { eventPositionSchema } from "@/lib/eval/timeline/types";

const { health, response_gaps, overlaps, words } = reportSchema.shape;

export const publicFlagSchema = flagSchema.omit({ subject: true });

/** The fields of a report that API clients can rely on. */
export const publicReportSchema = reportSchema
  .pick({
    call_id: true,
    started_at: true,
    language: true,
    duration_ms: true,
    caller_channel: true,
    not_measured: true,
  })
  .extend({
    health: z.array(health.element.pick({ kind: true, message: true })),
    response_gaps: z.array(response_gaps.element.pick({ start_ms: true, end_ms: true })),
    overlaps: z.array(overlaps.element.pick({ kind: true, start_ms: true, end_ms: true })),
    flags: z.array(publicFlagSchema),
    // `src` is any string, so that a new event source is not a breaking change.
    events: z.array(z.object({ src: z.string(), ...eventPositionSchema.omit({ id: true }).shape })),
    words: words.pick({ live_wer: true, independent_wer: true, disagreement: true }),
  })
  .describe("As `hearsay eval --json` prints it. It has more fields than these.");
