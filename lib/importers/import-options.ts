import { z } from "zod";
import { AGENT_TEXT_ORIGINS } from "@/lib/eval/call-log";
import { mappingSchema } from "./mapping";

/** The source of a call whose log and sender name none. */
export const NO_SOURCE = "upload";

export const sourceNameSchema = z.string().trim().min(1).max(200);

export const languageTagSchema = z
  .string()
  .trim()
  .regex(/^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i, "Expected a language tag such as en or es-MX.")
  .transform((tag) => tag.replaceAll("_", "-").replace(/^[a-z]+/i, (code) => code.toLowerCase()));

/** What can be stored for a named source. */
export const importSettingsSchema = z.object({
  mapping: mappingSchema.optional(),
  language: languageTagSchema.optional(),
  agentTextOrigin: z.enum(AGENT_TEXT_ORIGINS).optional(),
});

export type ImportSettings = z.output<typeof importSettingsSchema>;

/** How to read one call's files. `language` and `agentTextOrigin` override the log's. */
export interface ImportOptions extends ImportSettings {
  source?: string;
  /** The settings of `source`. They apply where neither these options nor the log state a value. */
  defaults?: ImportSettings;
}

export function isNamedSource(source: string | undefined): source is string {
  return Boolean(source) && source !== NO_SOURCE;
}
