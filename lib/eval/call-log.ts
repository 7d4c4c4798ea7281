import { z } from "zod";
import type { NotMeasured } from "./layers";

export const AGENT_TEXT_ORIGINS = ["generated", "transcribed"] as const;

export type AgentTextOrigin = (typeof AGENT_TEXT_ORIGINS)[number];

/** Replaces words that the source masked. Importers convert every mask format to this. */
export const REDACTION_MARKER = "[REDACTED]";

const speakerSchema = z.enum(["caller", "agent"]);
const timestampFields = {
  t_ms: z.number().optional().describe("Milliseconds from the start of the recording. Absent in a log with no times."),
  end_ms: z.number().optional().describe("With this, the event is a span."),
};

/** Not validated, since logs are parsed from JSON and the OpenAPI document cannot hold a recursive schema. */
export const jsonValueSchema = (z.unknown() as z.ZodType<z.core.util.JSONType, z.core.util.JSONType>).optional();

export const liveTextEventSchema = z.object({
  ...timestampFields,
  src: z.literal("stt_live"),
  ch: speakerSchema.default("caller"),
  text: z.string(),
});

export const agentTextEventSchema = z.object({
  ...timestampFields,
  src: z.literal("agent_text"),
  ch: z.literal("agent").default("agent"),
  generated: z.string(),
  played: z.string().optional().describe("The part that the platform says was played."),
  interrupted: z.boolean().optional(),
});

export const toolEventSchema = z.object({
  ...timestampFields,
  src: z.literal("tool"),
  name: z.string(),
  args: jsonValueSchema,
  result: jsonValueSchema,
  error: z.string().optional(),
  latency_ms: z.number().nonnegative().optional(),
});

export const referenceEventSchema = z.object({
  ...timestampFields,
  src: z.literal("reference"),
  ch: speakerSchema.default("caller"),
  text: z.string(),
});

export const logEventSchema = z.discriminatedUnion("src", [
  liveTextEventSchema,
  agentTextEventSchema,
  toolEventSchema,
  referenceEventSchema,
]);

export const callLogSchema = z.object({
  call_id: z.string().min(1).optional(),
  source: z.string().optional().describe("The platform. With call_id, it identifies the call."),
  t0_utc: z.iso.datetime({ offset: true }).optional(),
  language: z.string().optional().describe("BCP 47 tag. English if absent."),
  caller_channel: z.int().min(0).optional(),
  live_recogniser: z.string().optional().describe("The model that wrote the live transcript."),
  timing_caveat: z.string().optional().describe("Why the audio's timing is an estimate and not what the caller heard."),
  caveats: z.array(z.string()).optional().describe("What had to be assumed or left out in reading the source."),
  speech_only: z
    .boolean()
    .optional()
    .describe("Its format has no room for tool calls, so their absence proves nothing."),
  agent_text_origin: z
    .enum(AGENT_TEXT_ORIGINS)
    .optional()
    .describe(
      "Whether agent lines are what the agent meant to say or a transcription of it. If absent: unknown in a speech_only log, else generated.",
    ),
  tags: z.record(z.string(), z.string()).default({}),
  events: z.array(logEventSchema),
});

export type CallLog = z.infer<typeof callLogSchema>;
export type LogEvent = z.infer<typeof logEventSchema>;
export type LogEventOf<Source extends LogEvent["src"]> = Extract<LogEvent, { src: Source }>;

/** Whether the log's agent lines are known to be the text that the agent meant to say. */
export function hasGeneratedAgentText(log: CallLog): boolean {
  return log.agent_text_origin ? log.agent_text_origin === "generated" : !log.speech_only;
}

/** Lists the checks that the format of `log` makes impossible. */
export function listUnsupportedChecks(log: CallLog | null): NotMeasured[] {
  const reason = "This kind of log holds no tool calls, so their errors, waits and arguments were not checked.";
  return log?.speech_only ? [{ layer: "judges", checks: ["tool-calls"], reason }] : [];
}
