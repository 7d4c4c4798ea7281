import type { NextRequest } from "next/server";
import { z } from "zod";
import { defineTokenRoute } from "@/lib/server/auth/guard-route";
import type { TokenScope } from "@/lib/server/auth/roles";
import type { ApiToken } from "@/lib/server/auth/tokens";
import { readRequestJson } from "@/lib/server/http/body";

interface OperationInput<Query, Body> {
  /** The `{id}` in the path. */
  id: string;
  query: Query;
  body: Body;
  request: NextRequest;
  token: ApiToken;
}

/** One route of the API. Its schemas validate requests and generate its OpenAPI entry. */
export interface Operation<
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  ResponseSchema extends z.ZodType = z.ZodType,
> {
  method: "get" | "post" | "put" | "patch" | "delete";
  path: string;
  scope: TokenScope;
  summary: string;
  query?: Query;
  body?: Body;
  /** Describes a request body that `run` streams itself. */
  upload?: { type: string; schema: z.ZodType };
  responseSchema: ResponseSchema;
  responseType?: string;
  run(
    input: OperationInput<z.output<Query>, z.output<Body>>,
  ): z.input<ResponseSchema> | Response | Promise<z.input<ResponseSchema> | Response>;
}

export function defineOperation<Query extends z.ZodObject, Body extends z.ZodType, ResponseSchema extends z.ZodType>(
  definition: Operation<Query, Body, ResponseSchema>,
): Operation {
  return definition;
}

export function defineOperationRoute({ path, scope, query = z.strictObject({}), body, run }: Operation) {
  return defineTokenRoute(scope, async (request, { params, token }) => {
    const search = request.nextUrl.searchParams;
    // A repeated parameter becomes an array, which only array schemas accept.
    const queryEntries = [...search.keys()].map((key) => [
      key,
      search.getAll(key).length > 1 ? search.getAll(key) : search.get(key),
    ]);
    const input = {
      query: query.parse(Object.fromEntries(queryEntries)),
      body: body?.parse(await readRequestJson(request)),
    };
    return run({ ...input, id: path.includes("{id}") ? String(params.id) : "", request, token });
  });
}
