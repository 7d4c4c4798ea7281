import { z } from "zod";
import { agentTextEventSchema, liveTextEventSchema, referenceEventSchema, toolEventSchema } from "../call-log";
import { flagSchema, spanSchema, speakerSchema } from "../schemas";
import { timedWordSchema } from "../words/types";

const diffPartSchema = spanSchema.partial().extend({
  kind: z.enum(["same", "changed", "not-heard", "not-logged", "unplayed"]),
  logged: z.string(),
  heard: z.string(),
  /** Rescoring contradicts the logged entity. Any other difference may be an error of either recognizer. */
  contested: z.boolean().optional(),
});

/** One run of the diff of a logged line and the independent transcript. The `logged` parts, space-joined, are the line. */
export type DiffPart = z.infer<typeof diffPartSchema>;

/** In recording time. A text event has the times of the speech that it was aligned to, not its log timestamps. */
export const eventPositionSchema = z.object({
  /** Unique in the call. A logged event keeps its id across evaluations of the same log. */
  id: z.string(),
  t_ms: z.int(),
  end_ms: z.int().optional(),
});

const loggedLineSchema = eventPositionSchema.extend({
  /** Absent when the words layer did not run. */
  diff: z.array(diffPartSchema).optional(),
  /** The recording is truncated and does not cover this line. */
  unrecorded: z.literal(true).optional(),
});

export const timelineEventSchema = z.discriminatedUnion("src", [
  liveTextEventSchema.extend(loggedLineSchema.shape),
  agentTextEventSchema.extend(loggedLineSchema.shape),
  toolEventSchema.extend(eventPositionSchema.shape),
  referenceEventSchema.extend(eventPositionSchema.shape),
  eventPositionSchema.extend({ src: z.literal("vad"), ch: speakerSchema }),
  eventPositionSchema.extend({
    src: z.literal("stt_indep"),
    ch: speakerSchema,
    text: z.string(),
    words: z.array(timedWordSchema),
    /** Whether a logged line covers this speech. If none does, this is the only text for it. */
    logged: z.boolean(),
  }),
  eventPositionSchema.extend({
    src: z.literal("flag"),
    ...flagSchema.pick({ ch: true, kind: true, severity: true }).shape,
    text: z.string(),
  }),
]);

export type TimelineEvent = z.infer<typeof timelineEventSchema>;

export type TimelineEventOf<Source extends TimelineEvent["src"]> = Extract<TimelineEvent, { src: Source }>;
