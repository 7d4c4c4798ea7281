import type { NextRequest } from "next/server";
import { InputError } from "@/lib/shared/errors";
import type { JsonResponse } from "../http/json-routes";
import { toHttpProblem } from "../http/problem";
import { auditResponse, formatActor, type RequestIdentity } from "./audit-response";
import { requireRole } from "./guard-action";
import type { Role, TokenScope, User } from "./roles";
import { findSessionUser } from "./session";
import { type ApiToken, authenticateToken } from "./tokens";

type Params = Record<string, string>;

type Handler<P extends Params, Principal, Result = unknown> = (
  request: NextRequest,
  context: Principal & { params: P },
) => Result;

/** A handler's second argument, for a route whose path has the parameters in `Name`. */
export type UserRouteContext<Name extends string> = { user: User; params: Record<Name, string> };

/** `handle` returns a Response, or a value to send as JSON. A thrown error is sent as `{ error }`. */
function defineGuardedRoute<P extends Params, Principal extends RequestIdentity, Result>(
  authenticate: (request: NextRequest) => Principal | Promise<Principal>,
  handle: Handler<P, Principal, Result>,
) {
  return async (
    request: NextRequest,
    context: { params: Promise<P> },
  ): Promise<JsonResponse<Exclude<Awaited<Result>, Response>>> => {
    try {
      const principal = await authenticate(request);
      const result = await handle(request, { ...principal, params: await context.params });
      if (!(result instanceof Response))
        return Response.json(result ?? null, { headers: { "cache-control": "no-store" } });
      await auditResponse(formatActor(principal), request.nextUrl.pathname, result);
      return result;
    } catch (error) {
      const { status, ...body } = toHttpProblem(error);
      return Response.json(body, { status });
    }
  };
}

/** CSRF protection: browsers send cookies with cross-site requests. Next.js makes the same check for server actions. */
function assertSameOrigin({ headers }: NextRequest): void {
  const origin = headers.get("origin");
  const host = headers.get("x-forwarded-host") ?? headers.get("host");
  if (origin && URL.parse(origin)?.host !== host) {
    throw new InputError(`This request came from another site: origin ${origin} does not match host ${host}.`, 403);
  }
}

/** Defines a route that requires a session whose user has at least `minimumRole`. */
export function defineUserRoute<P extends Params, Result>(
  minimumRole: Role,
  handle: Handler<P, { user: User }, Result>,
) {
  return defineGuardedRoute(async (request) => {
    assertSameOrigin(request);
    return { user: requireRole(await findSessionUser(request.headers), minimumRole) };
  }, handle);
}

/** Defines a route that requires a bearer token with `scope`. */
export function defineTokenRoute<P extends Params = Params>(
  scope: TokenScope,
  handle: Handler<P, { token: ApiToken }>,
) {
  return defineGuardedRoute(({ headers }) => {
    const secret = /^Bearer\s+(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
    const token = secret && authenticateToken(secret);
    if (!token) throw new InputError("Send a valid API token as `Authorization: Bearer TOKEN`.", 401);
    if (!token.scopes.includes(scope)) throw new InputError(`This token lacks the "${scope}" scope.`, 403);
    return { token };
  }, handle);
}

/** Defines a route without authentication. `handle` must return only public data or verify a signature. */
export function definePublicRoute<P extends Params = Params>(handle: Handler<P, object>) {
  return defineGuardedRoute(() => ({}), handle);
}
