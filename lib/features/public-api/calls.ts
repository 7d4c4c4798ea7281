import { z } from "zod";
import { callLogSchema } from "@/lib/eval/call-log";
import { CALL_ORIGINS, CALL_STATUSES, type Tags } from "@/lib/eval/call-types";
import { FLAG_KIND_NAMES } from "@/lib/eval/flags";
import { deleteCalls } from "@/lib/features/calls/delete";
import { getCallFilePath } from "@/lib/features/calls/files";
import { CALL_SORTS, REVIEW_STATES } from "@/lib/features/calls/filter";
import { listCalls } from "@/lib/features/calls/queries/call-list";
import { getCallLog, getCallReport, requireCall } from "@/lib/features/calls/queries/calls";
import { getCallTags } from "@/lib/features/calls/queries/tags";
import { tagsSchema } from "@/lib/features/calls/tags";
import { callerChannelChoiceSchema, setCallerChannels } from "@/lib/features/evaluation/align";
import { editCall } from "@/lib/features/ingestion/edit";
import { formatActor } from "@/lib/server/auth/audit-response";
import type { Call } from "@/lib/server/db/schema/calls";
import { sendFile } from "@/lib/server/http/send-file";
import { getPublicUrl } from "@/lib/server/public-url";
import { InputError } from "@/lib/shared/errors";
import { defineOperation } from "./operation";
import { publicReportSchema } from "./report-schema";
import {
  binarySchema,
  defineRepeatableParameter,
  isoTimeSchema,
  pageSizeSchema,
  timestampSchema,
  toIsoTime,
} from "./value-schemas";

const callSchema = z.object({
  id: z.string(),
  status: z.enum(CALL_STATUSES).describe("waiting: its log has come and its recording has not."),
  error: z.string().nullable().describe("Why it failed."),
  name: z.string(),
  source: z.string(),
  call_id: z.string().nullable().describe("Its id at its source."),
  origin: z.enum(CALL_ORIGINS),
  started_at: isoTimeSchema,
  duration_ms: z.int().nullable(),
  tags: z.record(z.string(), z.string()),
  flag_count: z.int(),
  open_flags: z.int(),
  roles_unconfirmed: z.boolean().describe("The caller's channel is unclear, and flags are withheld until it is set."),
  url: z.string().describe("Its page in the dashboard."),
});

function serializeCall(call: Omit<Call, "directory" | "audioHash">, tags: Tags): z.input<typeof callSchema> {
  return {
    id: String(call.id),
    status: call.status,
    error: call.status === "failed" ? call.statusMessage : null,
    name: call.name,
    source: call.source,
    call_id: call.externalId,
    origin: call.origin,
    started_at: toIsoTime(call.startedAt),
    duration_ms: call.durationMs,
    tags,
    flag_count: call.flagCount,
    open_flags: call.openFlags,
    roles_unconfirmed: call.rolesUnconfirmed,
    url: getPublicUrl(`/calls/${call.id}`),
  };
}

/** The call filter parameters that all list routes share. */
export const callFilterQueryShape = {
  tag: defineRepeatableParameter(z.string().regex(/:/, "Write a tag as key:value.")).describe(
    "key:value. Values of one key are alternatives, and different keys must all hold.",
  ),
  origin: defineRepeatableParameter(z.enum(CALL_ORIGINS)),
  from: timestampSchema.optional(),
  to: timestampSchema.optional(),
};

export const getCallsOperation = defineOperation({
  method: "get",
  path: "/calls",
  scope: "read",
  summary: "List calls.",
  query: z.strictObject({
    ...callFilterQueryShape,
    q: z.string().optional().describe("Words in the call's name or transcript."),
    status: z.enum(CALL_STATUSES).optional(),
    kind: z.enum(FLAG_KIND_NAMES).optional().describe("Calls with a flag of this kind."),
    review: z.enum(REVIEW_STATES).optional(),
    sort: z.enum(CALL_SORTS).default("time"),
    order: z.enum(["asc", "desc"]).default("desc"),
    page: z.coerce.number().int().min(1).default(1),
    limit: pageSizeSchema,
  }),
  responseSchema: z.object({ total: z.int(), calls: z.array(callSchema) }),
  run({ query }) {
    const emptyFilter = { q: null, status: null, kind: null, review: null, tag: [], origin: [], from: null, to: null };
    const { total, calls } = listCalls({ ...emptyFilter, ...query }, query.limit);
    return { total, calls: calls.map((call) => serializeCall(call, call.tags)) };
  },
});

export const getCallOperation = defineOperation({
  method: "get",
  path: "/calls/{id}",
  scope: "read",
  summary: "Get a call with its report. The report fills in layer by layer until the status is done.",
  responseSchema: callSchema.extend({ report: publicReportSchema.nullable() }),
  run({ id }) {
    const call = requireCall(id);
    return { ...serializeCall(call, getCallTags(call.id)), report: getCallReport(call.id) };
  },
});

export const patchCallOperation = defineOperation({
  method: "patch",
  path: "/calls/{id}",
  scope: "write",
  summary: "Change a call's time or tags. An empty value removes its tag, and other tags stay.",
  body: z.strictObject({ tags: tagsSchema.optional(), started_at: timestampSchema.optional() }),
  responseSchema: callSchema,
  run({ id, body }) {
    editCall(requireCall(id).id, { tags: body.tags, startedAt: body.started_at });
    return serializeCall(requireCall(id), getCallTags(Number(id)));
  },
});

export const setCallerChannelOperation = defineOperation({
  method: "post",
  path: "/calls/caller-channel",
  scope: "write",
  summary: "Set the caller's channel of many calls, and evaluate them again.",
  body: z.strictObject({
    ids: z
      .array(z.union([z.string(), z.int()]))
      .min(1)
      .max(10_000),
    caller_channel: callerChannelChoiceSchema.describe(
      "0 or 1; swap or keep, relative to the latest evaluation; or auto, to detect it.",
    ),
  }),
  responseSchema: z.object({
    updated: z.array(z.string()).describe("Without mono calls, and unevaluated ones for swap or keep."),
  }),
  async run({ body }) {
    const ids = new Set(body.ids.map((id) => requireCall(id).id));
    return { updated: (await setCallerChannels([...ids], body.caller_channel)).map(String) };
  },
});

export const deleteCallOperation = defineOperation({
  method: "delete",
  path: "/calls/{id}",
  scope: "delete",
  summary: "Delete a call with its audio, log, flags and labels.",
  responseSchema: z.object({ deleted: z.boolean() }),
  run: async ({ id, token }) => ({ deleted: (await deleteCalls([requireCall(id).id], formatActor({ token }))) > 0 }),
});

export const getLogOperation = defineOperation({
  method: "get",
  path: "/calls/{id}/log",
  scope: "read",
  summary: "Get a call's log as it was imported.",
  responseSchema: callLogSchema,
  run({ id }) {
    const log = getCallLog(requireCall(id).id);
    if (!log) throw new InputError(`Call ${id} has no log.`, 404);
    return log;
  },
});

export const getAudioOperation = defineOperation({
  method: "get",
  path: "/calls/{id}/audio",
  scope: "read",
  summary: "Get a call's audio as WAV, with the caller on the left. Ranges are honoured.",
  responseSchema: binarySchema,
  responseType: "audio/wav",
  run: ({ id, request }) => sendFile(request, getCallFilePath(requireCall(id), "playback.wav"), "audio/wav"),
});
