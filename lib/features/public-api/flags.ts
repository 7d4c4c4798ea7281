import { z } from "zod";
import { VERDICTS } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES, SEVERITIES } from "@/lib/eval/flags";
import { findFlag } from "@/lib/features/calls/queries/flags";
import type { StoredFlag } from "@/lib/features/calls/schema";
import { labelChangeSchema, labelFlag } from "@/lib/features/review/label";
import { InputError } from "@/lib/shared/errors";
import { callFilterQueryShape } from "./calls";
import { defineOperation } from "./operation";
import { listFlagsAfter, listLabelsAfter } from "./queries";
import { publicFlagSchema } from "./report-schema";
import { isoTimeSchema, pageSizeSchema, toIsoTime } from "./value-schemas";

const reviewShape = {
  verdict: z.enum(VERDICTS).nullable(),
  note: z.string(),
  said: z.string().describe("For a contested entity: what the reviewer heard."),
};

const storedFlagSchema = publicFlagSchema.extend({
  id: z.string(),
  call: z.string().describe("Its call's id."),
  raised: z.boolean().describe("False when the latest report lacks it and it stays for its labels."),
  ...reviewShape,
});

const labelSchema = publicFlagSchema.pick({ kind: true, ch: true, start_ms: true, end_ms: true }).extend({
  id: z.string(),
  call: z.string(),
  flag: z.string(),
  ...reviewShape,
  rater: z.string().nullable(),
  created_at: isoTimeSchema,
});

const listQueryShape = {
  ...callFilterQueryShape,
  call: z.coerce.number().int().optional().describe("One call's id."),
  kind: z.enum(FLAG_KIND_NAMES).optional(),
  after: z.coerce.number().int().default(0).describe("The `next` of the page before."),
  limit: pageSizeSchema,
};

const nextCursorSchema = z.string().nullable().describe("Null on the last page.");

const getNextCursor = (rows: { id: number }[], limit: number) => (rows.length < limit ? null : String(rows.at(-1)?.id));

/** Parsing keeps only the published fields. */
function serializeFlag(flag: StoredFlag) {
  return storedFlagSchema.parse({ ...flag, id: String(flag.id), call: String(flag.callId) });
}

export const getFlagsOperation = defineOperation({
  method: "get",
  path: "/flags",
  scope: "read",
  summary: "List flags with their current verdicts, oldest first.",
  query: z.strictObject({
    ...listQueryShape,
    severity: z.enum(SEVERITIES).optional(),
    verdict: z.enum(["open", ...VERDICTS]).optional(),
  }),
  responseSchema: z.object({ flags: z.array(storedFlagSchema), next: nextCursorSchema }),
  run({ query }) {
    const rows = listFlagsAfter(query);
    return { flags: rows.map(serializeFlag), next: getNextCursor(rows, query.limit) };
  },
});

export const addLabelOperation = defineOperation({
  method: "post",
  path: "/flags/{id}/labels",
  scope: "write",
  summary: "Label a flag. Labels are only ever added, and a null verdict reopens the flag.",
  body: z
    .strictObject({
      ...labelChangeSchema.shape,
      rater: z.string().trim().min(1).max(100).optional().describe("Who judged it. The token's name if absent."),
    })
    .refine(({ rater: _, ...change }) => Object.keys(change).length > 0, "Give a verdict, a note or what was said."),
  responseSchema: storedFlagSchema,
  run({ id, body: { rater, ...change }, token }) {
    const flag = findFlag(Number(id));
    if (!flag) throw new InputError(`Flag ${id} does not exist.`, 404);
    labelFlag(flag.id, change, { rater: rater ?? token.name });
    return serializeFlag(findFlag(flag.id) ?? flag);
  },
});

export const getLabelsOperation = defineOperation({
  method: "get",
  path: "/labels",
  scope: "read",
  summary: "List every label ever given to a flag, oldest first.",
  query: z.strictObject(listQueryShape),
  responseSchema: z.object({ labels: z.array(labelSchema), next: nextCursorSchema }),
  run({ query }) {
    const rows = listLabelsAfter(query);
    const labels = rows.map(({ id, callId, flagId, createdAt, ...row }) =>
      labelSchema.parse({
        ...row,
        id: String(id),
        call: String(callId),
        flag: String(flagId),
        created_at: toIsoTime(createdAt),
      }),
    );
    return { labels, next: getNextCursor(rows, query.limit) };
  },
});
