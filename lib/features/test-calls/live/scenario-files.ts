import { existsSync } from "node:fs";
import { dirname, format, parse, resolve } from "node:path";
import { z } from "zod";
import { createObjectSchema, numberSchema, parsePayload } from "@/lib/importers/fields";
import { parseJson } from "@/lib/importers/json";
import { readSmallFile } from "@/lib/importers/stored-file";
import { InputError, isInputError } from "@/lib/shared/errors";
import { decodeText } from "@/lib/shared/text/decode";
import { decodeScenarioClip } from "./audio-files";
import { type AgentProfile, agentProfileSchema } from "./profile";
import {
  type ClipOptions,
  clipOptionsSchema,
  SCENARIO_LIMITS,
  type Scenario,
  type ScenarioClip,
  scenarioNameSchema,
} from "./scenario";
import { toSlug } from "./test-log";

const { text, barge_in_ms, noise_snr_db } = clipOptionsSchema.shape;

/** Treats null as absent. */
const toOptionalSchema = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema).optional();

/** Numbers may be quoted. An unknown key is rejected, since it is probably misspelled. */
const turnFileSchema = z.strictObject({
  audio: z.string().min(1),
  text: toOptionalSchema(text),
  barge_in_ms: toOptionalSchema(numberSchema.pipe(barge_in_ms)),
  noise_snr_db: toOptionalSchema(numberSchema.pipe(noise_snr_db)),
});

const scenarioFileSchema = z.strictObject({
  name: scenarioNameSchema.optional(),
  turns: z.array(turnFileSchema).min(1).max(SCENARIO_LIMITS.turns),
});

const suiteFileSchema = createObjectSchema({
  name: z.string().trim().min(1).optional(),
  scenarios: z.array(z.string()).min(1),
});

export function readProfile(path: string): Promise<AgentProfile> {
  return withPathInErrors(path, async () => parsePayload(agentProfileSchema, parseJson(await readText(path))));
}

/** Reads a clip. Without `directions.text`, the text comes from a .txt file of the same name, if one exists. */
export async function readScenarioClip(path: string, directions: ClipOptions = {}): Promise<ScenarioClip> {
  const samples = await withPathInErrors(path, () => decodeScenarioClip(path));
  const textPath = format({ ...parse(path), base: "", ext: ".txt" });
  if (directions.text || !existsSync(textPath)) return { ...directions, samples };
  return {
    ...directions,
    samples,
    text: (await withPathInErrors(textPath, () => readText(textPath))).trim().replace(/\s+/g, " "),
  };
}

export function readScenario(path: string): Promise<Scenario> {
  return withPathInErrors(path, async () => {
    const { name = parse(path).name, turns } = parsePayload(scenarioFileSchema, parseJson(await readText(path)));
    const clips: ScenarioClip[] = [];
    for (const { audio, ...directions } of turns)
      clips.push(await readScenarioClip(resolveRelativePath(path, audio), directions));
    return { name, clips };
  });
}

export function readScenarioSuite(path: string): Promise<{ name: string; scenarios: Scenario[] }> {
  return withPathInErrors(path, async () => {
    const suite = parsePayload(suiteFileSchema, parseJson(await readText(path)));
    const scenarios: Scenario[] = [];
    for (const entry of suite.scenarios) {
      const scenario = await readScenario(resolveRelativePath(path, entry));
      if (scenarios.some(({ name }) => toSlug(name) === toSlug(scenario.name))) {
        throw new InputError(`Two scenarios are called "${scenario.name}", and one would overwrite the other.`);
      }
      scenarios.push(scenario);
    }
    return { name: suite.name ?? parse(path).name, scenarios };
  });
}

function resolveRelativePath(file: string, path: string): string {
  return resolve(dirname(file), path.replaceAll("\\", "/"));
}

async function readText(path: string): Promise<string> {
  return decodeText(await readSmallFile({ path, location: path }));
}

async function withPathInErrors<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  if (!existsSync(path)) throw new InputError(`${path}: There is no such file.`);
  try {
    return await read();
  } catch (error) {
    const unreadable = error instanceof Error && "syscall" in error;
    if (!isInputError(error) && !unreadable) throw error;
    throw new InputError(`${path}: ${error.message}`);
  }
}
