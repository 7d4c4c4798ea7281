import { z } from "zod";

const MAX_TAGS = 50;

export const tagKeySchema = z
  .string()
  .trim()
  .toLowerCase()
  .min(1, "A tag needs a name.")
  .max(64, "A tag's name can have 64 characters at most.")
  .regex(/^[^:]*$/, "A tag's name cannot hold a colon.");

export const tagValueSchema = z.string().trim().max(200, "A tag's value can have 200 characters at most.");

/** Tags to set; an empty value removes its tag. */
export const tagsSchema = z
  .record(tagKeySchema, tagValueSchema)
  .refine((tags) => Object.keys(tags).length <= MAX_TAGS, `A call can have ${MAX_TAGS} tags at most.`);

/** Returns the first `MAX_TAGS` valid entries of `tags`. An invalid tag is dropped and does not reject the call. */
export function filterValidTags(tags: Record<string, string>): Record<string, string> {
  const entries = Object.entries(tags).flatMap(([key, value]) => {
    const tag = z.tuple([tagKeySchema, tagValueSchema]).safeParse([key.replaceAll(":", "."), value]);
    return tag.success ? [tag.data] : [];
  });
  return Object.fromEntries(entries.slice(0, MAX_TAGS));
}

/** Splits a filter's `key:value` at the first colon. */
export function splitTag(tag: string): [key: string, value: string] {
  const [key = "", ...value] = tag.split(":");
  return [key, value.join(":")];
}
