import { z } from "zod";
import type { CallLog } from "../call-log";
import type { Flag } from "../flags";
import type { NotMeasured } from "../layers";
import { createPerSpeakerSchema, integerSpanSchema, spanSchema, speakerSchema } from "../schemas";
import type { Span } from "../span";

const statedAlignmentSchema = z.object({
  caller_channel: z.int().optional(),
  /** Added to each log timestamp to convert it to recording time. */
  offset_ms: z.number().optional(),
  /** A source's usual values. They are priors, which clear evidence overrides. */
  default_caller_channel: z.int().optional(),
  default_offset_ms: z.number().optional(),
});

/** What a user or a source states about a recording. `caller_channel` and `offset_ms` override all evidence. */
export type StatedAlignment = z.infer<typeof statedAlignmentSchema>;

export const clockSchema = z.object({ offset_ms: z.number(), rate: z.number() });

/** recording time = log time * rate + offset_ms */
export type Clock = z.infer<typeof clockSchema>;

export const healthFindingSchema = z.object({
  kind: z.string(),
  message: z.string(),
  /** Whether the problem was corrected automatically. */
  corrected: z.boolean().optional(),
  /** A correction that a user can apply, where the evidence was too weak to apply it automatically. */
  suggestion: statedAlignmentSchema.optional(),
});

export type HealthFinding = z.infer<typeof healthFindingSchema>;

const speechSegmentSchema = spanSchema.extend({
  /** RMS over the segment. */
  level_dbfs: z.number(),
  /** The noise floor around the segment. */
  noise_dbfs: z.number(),
  /** The fraction of its samples at full scale. */
  clip_ratio: z.number(),
  /** It ends at speech level with no decay, as when playback is stopped. */
  cut_off: z.boolean(),
});

export type SpeechSegment = z.infer<typeof speechSegmentSchema>;

const soundSchema = spanSchema.extend({ level_dbfs: z.number() });

const nonSpeechSchema = z.discriminatedUnion("kind", [
  soundSchema.extend({ kind: z.literal("echo"), delay_ms: z.number(), loss_db: z.number(), similarity: z.number() }),
  soundSchema.extend({ kind: z.literal("tone"), frequency_hz: z.number() }),
  soundSchema.extend({ kind: z.enum(["music", "noise"]) }),
]);

/** An audible segment that is not speech. `noise` is a loud burst, such as a cough or a knock. */
export type NonSpeech = z.infer<typeof nonSpeechSchema>;

export type NonSpeechOf<Kind extends NonSpeech["kind"]> = NonSpeech & { kind: Kind };

const repeatSchema = spanSchema.extend({
  lag_ms: z.number(),
  similarity: z.number(),
  /** It consists of single words separated by silence, as when recorded digits are concatenated. */
  word_by_word: z.boolean(),
});

/** Audio that is a copy of what played `lag_ms` earlier. */
export type Repeat = z.infer<typeof repeatSchema>;

export const signalMeasurementsSchema = z.object({
  model: z.string(),
  caller_channel: z.int(),
  /** False with mono or identical channels: all speech is then listed under the caller, whoever spoke. */
  separate_speakers: z.boolean(),
  clock: clockSchema,
  health: z.array(healthFindingSchema),
  /** Speech segments with refined boundaries, excluding echo, tones and music. They never overlap. */
  speech: createPerSpeakerSchema(z.array(speechSegmentSchema)),
  /** Audible segments that were excluded from `speech`, each with its kind. */
  not_speech: createPerSpeakerSchema(z.array(nonSpeechSchema)),
  /** Dropouts: silences inside words, with an abrupt edge on both sides. */
  holes: createPerSpeakerSchema(z.array(spanSchema)),
  repeats: createPerSpeakerSchema(z.array(repeatSchema)),
});

/** Everything that flags are later derived from, with no threshold applied. */
export type SignalMeasurements = z.infer<typeof signalMeasurementsSchema>;

/** The measurements of one channel, each list in time order. They do not depend on the channel's speaker. */
export type ChannelMeasurements = {
  [Key in "speech" | "not_speech" | "holes" | "repeats"]: SignalMeasurements[Key]["caller"];
};

export const responseGapSchema = integerSpanSchema.extend({
  /** How much of the gap a tool call took. Absent when none overlaps it. */
  tool_ms: z.number().optional(),
});

export type ResponseGap = z.infer<typeof responseGapSchema>;

export const overlapSchema = z.object({
  kind: z.enum(["barge-in", "backchannel", "talk-over"]),
  ...integerSpanSchema.shape,
  /** The speaker who started while the other was speaking. */
  ch: speakerSchema,
});

export type Overlap = z.infer<typeof overlapSchema>;

export const turnSchema = spanSchema.extend({
  ch: speakerSchema,
  /** For an agent turn that answers the caller. */
  response_gap_ms: z.number().nullable(),
  tool_in_gap: z.boolean(),
  /** For an agent turn with a barge-in: how long the agent continued after it. */
  stop_latency_ms: z.number().nullable(),
  pauses: z.array(spanSchema),
  level_dbfs: z.number().nullable(),
  clip_ratio: z.number().nullable(),
  snr_db: z.number().nullable(),
});

export type Turn = z.infer<typeof turnSchema>;

const percentilesSchema = z.object({ p50: z.number(), p95: z.number(), count: z.int() });

export type Percentiles = z.infer<typeof percentilesSchema>;

export const signalSummarySchema = z.object({
  response_gap_ms: percentilesSchema.nullable(),
  stop_latency_ms: percentilesSchema.nullable(),
  /** Inside the agent's turns. */
  pause_ms: percentilesSchema.nullable(),
  level_dbfs: createPerSpeakerSchema(percentilesSchema.nullable()),
  clip_ratio: createPerSpeakerSchema(percentilesSchema.nullable()),
  snr_db: createPerSpeakerSchema(percentilesSchema.nullable()),
  first_agent_audio_ms: z.number().nullable(),
  /** The agent's fraction of all speech. */
  talk_ratio: z.number().nullable(),
});

export type SignalSummary = z.infer<typeof signalSummarySchema>;

/** Classifies the caller's speech in `sound` by its words. Returns null when they are inconclusive. */
export type IntentClassifier = (sound: Span) => "barge-in" | "backchannel" | null;

/** The parts of a call in which the agent's channel does not carry the agent's side of a conversation. */
export interface Announcements {
  /** The opening recording notice or language menu, which cannot be interrupted and is rarely logged. */
  notices: Span[];
  /** From the announcement of a transfer to the end of the next party's greeting, or of the call if the log ends there. */
  transfers: Span[];
}

export interface SignalFindings {
  /** The log, with its timestamps converted to recording time. */
  log: CallLog | null;
  announcements: Announcements;
  health: HealthFinding[];
  not_measured: NotMeasured[];
  turns: Turn[];
  response_gaps: ResponseGap[];
  overlaps: Overlap[];
  summary: SignalSummary;
  flags: Flag[];
}
