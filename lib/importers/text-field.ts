import { z } from "zod";
import { hasKeys, isRecord } from "./fields";
import { parseSpeakerRole, quoteNames } from "./speakers";
import { isProse } from "./transcript/record-fields";
import { findKeysByName } from "./transcript/turn-keys";

/** Returns the string that `record` holds under any usual name for a turn's text. */
export function findText(record: Record<string, unknown>): string | undefined {
  return findKeysByName(Object.keys(record), "text")
    .map((key) => record[key])
    .find((value) => typeof value === "string");
}

/**
 * Wraps the schema of a platform's turn. A speaker's turn with no `textKey` is read from another usual name, or
 * refused if its words are under an unknown one. Platforms omit the key from turns that only call a tool.
 */
export function requireTextField<Schema extends z.ZodType>(textKey: string, schema: Schema) {
  return z.preprocess((value, context) => {
    if (!isRecord(value) || hasKeys(value as unknown, textKey) || !parseSpeakerRole(String(value.role))) return value;
    const text = findText(value);
    const proseKeys = Object.keys(value).filter(
      (key) => typeof value[key] === "string" && isProse(value[key]) && !/^original/.test(key),
    );
    if (text === undefined && proseKeys.length > 0)
      context.addIssue(`expected a "${textKey}" field, found ${quoteNames(proseKeys)}`);
    return { ...value, [textKey]: text };
  }, schema);
}
