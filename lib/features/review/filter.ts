import { z } from "zod";
import { FLAG_KIND_NAMES, FLAG_KINDS, SEVERITIES } from "@/lib/eval/flags";

export const flagFilterSchema = z.object({
  kind: z.enum(FLAG_KIND_NAMES).nullish(),
  severity: z.enum(SEVERITIES).nullish(),
  /** Each `key:value`, as in the calls list. */
  tag: z.array(z.string()).max(50).default([]),
});

export type FlagFilter = z.infer<typeof flagFilterSchema>;

export const ASSIGNEE_ANY = "everyone";
export const ASSIGNEE_NONE = "nobody";

export const queueFilterSchema = flagFilterSchema.extend({
  /** A user id, `ASSIGNEE_ANY` or `ASSIGNEE_NONE`. If absent, matches the reviewer's own and unassigned flags. */
  assignee: z.string().nullish(),
});

export type QueueFilter = z.infer<typeof queueFilterSchema>;

export function describeFlagFilter({ kind, severity, tag }: FlagFilter): string {
  return [kind && FLAG_KINDS[kind].label, severity, ...tag].filter(Boolean).join(", ") || "Every flag";
}
