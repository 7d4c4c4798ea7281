import { z } from "zod";

const sensitivitySchema = z.enum(["low", "high"]).default("low");

const toolSchema = z.strictObject({
  name: z.string().regex(/^[A-Za-z_][\w.-]{0,63}$/, "A tool's name is up to 64 letters, digits and underscores."),
  description: z.string().max(2000).default(""),
  parameters: z.record(z.string(), z.json()).optional().describe("A JSON Schema for the arguments."),
  result: z.json().default({}).describe("What every call of the tool returns."),
  latency_ms: z.int().min(0).max(60_000).default(0).describe("How long the result is held back."),
});

export const agentProfileSchema = z.strictObject({
  name: z.string().trim().min(1, "Give the profile a name.").max(60),
  model: z
    .string()
    .trim()
    .regex(/^[\w./-]{1,100}$/, "Give the id of a Live model, such as gemini-3.8-live.")
    .default("gemini-3.8-live"),
  instructions: z.string().trim().min(1, "Give the agent some instructions.").max(100_000),
  opening_prompt: z
    .string()
    .trim()
    .max(2000)
    .default("")
    .describe("Sent as text once the call connects, so that the agent speaks first."),
  voice: z.string().trim().min(1, "Name a voice.").max(60).default("Achird"),
  language: z
    .string()
    .trim()
    .regex(/^[a-z]{2,3}(-[a-z0-9]{2,8})*$/i, "Give a language tag, such as en-US.")
    .default("en-US"),
  start_sensitivity: sensitivitySchema,
  end_sensitivity: sensitivitySchema,
  prefix_padding_ms: z.int().min(0).max(5000).default(20),
  silence_duration_ms: z.int().min(0).max(10_000).default(150),
  tools: z
    .array(toolSchema)
    .max(64)
    .refine((tools) => new Set(tools.map((tool) => tool.name)).size === tools.length, "Two tools share a name.")
    .default([]),
});

export type AgentProfile = z.infer<typeof agentProfileSchema>;
export type MockTool = z.infer<typeof toolSchema>;

export const DEFAULT_AGENT_PROFILE: AgentProfile = agentProfileSchema.parse({
  name: "Alex",
  instructions: `You are Alex, and you answer the phone to register new customers. Be warm and brief.

Open by saying who you are and that you need three details. Then take them in this order, with one question a turn:
1. The caller's first name.
2. Their last name.
3. Their email address.

Have the caller spell each one, letter by letter. If you did not catch a letter, ask for it again; never guess.
When you have all three, spell them back and ask whether they are right. Mend anything the caller corrects and check it once more. Then thank them and say goodbye.

Take no other personal details, even if they are offered.
Speak American English for the whole call, whatever accent or language you hear.`,
});
