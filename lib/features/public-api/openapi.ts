import { z } from "zod";
import { callLogSchema } from "@/lib/eval/call-log";
import { getPublicUrl } from "@/lib/server/public-url";
import { version } from "@/package.json";
import { addCallOperation, addToCallOperation } from "./add-call";
import {
  deleteCallOperation,
  getAudioOperation,
  getCallOperation,
  getCallsOperation,
  getLogOperation,
  patchCallOperation,
  setCallerChannelOperation,
} from "./calls";
import { addLabelOperation, getFlagsOperation, getLabelsOperation } from "./flags";
import { getImportSettingsOperation } from "./import-settings";
import { getMetricsOperation } from "./metrics";
import type { Operation } from "./operation";

/** The keys are the public OpenAPI operation ids. */
export const OPERATIONS = {
  addCall: addCallOperation,
  getCalls: getCallsOperation,
  getCall: getCallOperation,
  patchCall: patchCallOperation,
  setCallerChannel: setCallerChannelOperation,
  deleteCall: deleteCallOperation,
  addToCall: addToCallOperation,
  getImportSettings: getImportSettingsOperation,
  getLog: getLogOperation,
  getAudio: getAudioOperation,
  getFlags: getFlagsOperation,
  addLabel: addLabelOperation,
  getLabels: getLabelsOperation,
  getMetrics: getMetricsOperation,
};

const toJsonSchema = (schema: z.ZodType) => {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
};

const buildContent = (type: string, schema: z.ZodType) => ({ [type]: { schema: toJsonSchema(schema) } });

function describeOperation(
  operationId: string,
  { path, scope, summary, query, body, upload, responseSchema, responseType }: Operation,
) {
  const pathParameters = path.includes("{id}")
    ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }]
    : [];
  const queryParameters = Object.entries(query ? (toJsonSchema(query).properties ?? {}) : {});
  const requestContent = upload ?? (body && { type: "application/json", schema: body });
  return {
    operationId,
    summary,
    security: [{ token: [scope] }],
    parameters: [...pathParameters, ...queryParameters.map(([name, schema]) => ({ name, in: "query", schema }))],
    requestBody: requestContent && {
      required: true,
      content: buildContent(requestContent.type, requestContent.schema),
    },
    responses: {
      200: { description: "Done.", content: buildContent(responseType ?? "application/json", responseSchema) },
      default: {
        description: "Refused, with the cause.",
        content: buildContent("application/json", z.object({ error: z.string() })),
      },
    },
  };
}

export function buildOpenApiDocument() {
  const paths: Record<string, object> = {};
  for (const [name, operation] of Object.entries(OPERATIONS)) {
    paths[operation.path] = { ...paths[operation.path], [operation.method]: describeOperation(name, operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Hearsay", version },
    servers: [{ url: getPublicUrl("/api/v1") }],
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}

export function buildCallLogJsonSchema() {
  return { ...z.toJSONSchema(callLogSchema, { io: "input" }), title: "Hearsay call log" };
}
