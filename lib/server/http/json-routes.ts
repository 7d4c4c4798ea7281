/** A response whose JSON body has a known type. */
export interface JsonResponse<Body> extends Response {
  json(): Promise<Body>;
}

/**
 * The route modules that pages fetch JSON from, by path. `app/api/json-routes.ts` fills this in by declaration
 * merging, so that a component gets a route's type without importing from `app/`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: it is extended by declaration merging.
export interface JsonRoutes {}

export type HttpMethod = "GET" | "POST";

export type RoutePath<Method extends HttpMethod> = {
  [Path in keyof JsonRoutes]: Method extends keyof JsonRoutes[Path] ? Path : never;
}[keyof JsonRoutes];

export type RouteBody<Path extends keyof JsonRoutes, Method extends HttpMethod> =
  JsonRoutes[Path] extends Record<Method, (...args: never[]) => Promise<JsonResponse<infer Body>>> ? Body : never;
