import { type Command, InvalidArgumentError, Option } from "commander";
import { AGENT_TEXT_ORIGINS, type AgentTextOrigin } from "@/lib/eval/call-log";
import { type ImportOptions, languageTagSchema } from "@/lib/importers/import-options";
import { createFieldOption, createRoleOption, getMapping, type MappingOptions } from "./mapping-options";

export interface ImportFlags extends MappingOptions {
  agentText?: AgentTextOrigin;
  language?: string;
}

function parseLanguageTag(value: string): string {
  const { data, error } = languageTagSchema.safeParse(value);
  if (error) throw new InvalidArgumentError(error.issues.map(({ message }) => message).join(" "));
  return data;
}

/** Adds the options that say how to read a call's files. */
export function addImportFlags(command: Command): Command {
  const agentTextDescription = "whether agent lines are what the agent meant to say, or a transcription";
  return command
    .addOption(createRoleOption())
    .addOption(createFieldOption())
    .addOption(new Option("--agent-text <origin>", agentTextDescription).choices(AGENT_TEXT_ORIGINS))
    .option("--language <tag>", "the language of every call, such as es or en-GB", parseLanguageTag);
}

export function getImportOptions(flags: ImportFlags): ImportOptions {
  return { mapping: getMapping(flags), language: flags.language, agentTextOrigin: flags.agentText };
}
