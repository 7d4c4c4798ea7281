import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import type { z } from "zod";
import { baselineSchema, type GateBaseline } from "@/lib/features/suites/gate/baseline";
import { GATE_FILE, type GateConfig, gateConfigSchema } from "@/lib/features/suites/gate/config";
import { parseJson } from "@/lib/importers/json";
import { getErrorMessage, InputError } from "@/lib/shared/errors";
import { printDiagnostic } from "./output";
import { readTextFile } from "./read-text-file";

const MAX_CONFIG_BYTES = 2 ** 20;
const MAX_BASELINE_BYTES = 32 * 2 ** 20;

async function readValidatedFile<T>(
  path: string,
  maxBytes: number,
  read: (text: string) => unknown,
  schema: z.ZodType<T>,
) {
  const text = await readTextFile(path, maxBytes);
  let value: unknown;
  try {
    value = read(text);
  } catch (error) {
    throw new InputError(`${path}: ${getErrorMessage(error)}`);
  }
  const { data, error } = schema.safeParse(value ?? {});
  if (!error) return data;
  const [issue] = error.issues;
  throw new InputError([path, issue?.path.join("."), issue?.message].filter(Boolean).join(": "));
}

/** Reads `configPath`, else the config in one of `paths`, else the one in the working directory. Its baseline's path is made absolute. */
export async function readGateConfig(configPath: string | undefined, paths: string[]): Promise<GateConfig> {
  const candidatePaths = paths.map((directory) => join(directory, GATE_FILE)).filter((file) => existsSync(file));
  if (!configPath && candidatePaths.length > 1) {
    throw new InputError(
      `${candidatePaths.join(" and ")} both apply. Gate each folder apart, or choose one with --config.`,
    );
  }
  const path = configPath ?? candidatePaths[0] ?? (existsSync(GATE_FILE) ? GATE_FILE : undefined);
  if (!path) return gateConfigSchema.parse({});
  if (!configPath) printDiagnostic(`Using ${path}`);
  const config = await readValidatedFile(path, MAX_CONFIG_BYTES, parse, gateConfigSchema);
  return { ...config, baseline: config.baseline && resolve(dirname(path), config.baseline) };
}

export function readBaseline(path: string): Promise<GateBaseline> {
  return readValidatedFile(path, MAX_BASELINE_BYTES, parseJson, baselineSchema);
}

export async function writeOutput(path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${text}\n`);
  } catch (error) {
    throw new InputError(`${path}: It could not be written: ${getErrorMessage(error)}`);
  }
}
