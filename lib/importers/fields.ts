import { z } from "zod";
import { InputError } from "@/lib/shared/errors";
import { checkCount } from "./limits";
import { parseInstant } from "./times";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether `value` is an object that has all of `keys` once its own keys are converted to snake_case. */
export function hasKeys(value: unknown, ...keys: string[]): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const present = new Set(Object.keys(value).map(toSnakeCase));
  return keys.every((key) => present.has(key));
}

/** Returns `value[key]` if it is an object, as in a webhook's envelope, and otherwise `value`. */
export function unwrapPayload(value: unknown, key: string): unknown {
  return isRecord(value) && isRecord(value[key]) ? value[key] : value;
}

export function toSnakeCase(key: string): string {
  return key
    .trim()
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[\s-]+/g, "_")
    .toLowerCase();
}

/**
 * An object schema that keeps only the keys of `shape`. It accepts snake_case and camelCase keys, since SDKs export
 * both, and treats null as absent. Keys inside values, such as a tool's arguments, are not converted.
 */
export function createObjectSchema<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => {
    if (!isRecord(value)) return value;
    const present = Object.entries(value).filter(([, field]) => field !== null);
    return Object.fromEntries(present.map(([key, field]) => [key in shape ? key : toSnakeCase(key), field]));
  }, z.object(shape));
}

export function createListSchema<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => {
    if (!Array.isArray(value)) return value ?? [];
    checkCount(value.length, "entries in one list");
    return value.filter((entry) => entry !== null);
  }, z.array(item));
}

/** A string. Converts a number or boolean, since ids and versions are often sent as such. */
export const textSchema = z.union([z.string(), z.number(), z.boolean()], "expected text").transform(String).optional();

/** Text that is only displayed, so a value of another type becomes undefined instead of failing the import. */
export const displayTextSchema = textSchema.catch(undefined);

/** An enum-like value such as a role or a type, normalized to snake_case. */
export const keywordSchema = textSchema.transform(
  (word) => word && toSnakeCase(word.normalize("NFKC")).replace(/\.$/, ""),
);

export const numberSchema = z.preprocess(
  (value) => (typeof value !== "string" ? value : value.trim() === "" ? undefined : Number(value)),
  z.number("expected a number").optional(),
);

export const booleanSchema = z.union([z.boolean(), z.stringbool()], "expected true or false").optional();

/** A timestamp in any format that `parseInstant` accepts, as epoch milliseconds. */
export const timestampSchema = z
  .union([z.string(), z.number()], "expected a date")
  .transform((value) => (value === "" ? undefined : parseInstant(value)))
  .optional();

export const unknownSchema = z.unknown().optional();

/** Parses `value`. Throws `InputError` with the path of the first invalid field, prefixed by `basePath`. */
export function parsePayload<Schema extends z.ZodType>(schema: Schema, value: unknown, basePath: PropertyKey[] = []) {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const path = z.core.toDotPath([...basePath, ...(issue?.path ?? [])]);
  throw new InputError(`${path || "The payload"}: ${issue?.message.replace("Invalid input: ", "")}.`);
}
