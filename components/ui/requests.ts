import { type UseMutationOptions, useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import type { ActionResult } from "@/lib/server/auth/guard-action";
import type { JsonRoutes, RouteBody, RoutePath } from "@/lib/server/http/json-routes";

/** A response with an error status, as opposed to a network failure. */
export class HttpError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

function throwUnreachableError(): never {
  throw new Error("The server cannot be reached.");
}

export async function fetchOk(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(throwUnreachableError);
  if (response.ok) return response;
  const body: { error?: string } = await response.json().catch(() => ({}));
  throw new HttpError(body.error ?? `The server answered ${response.status}.`, response.status);
}

interface RouteOptions extends Pick<RequestInit, "body" | "signal"> {
  /** The value of `[id]` in the route's path. */
  id?: string | number;
  /** A query string, with its leading "?". */
  search?: string;
}

export function buildRouteUrl(path: keyof JsonRoutes, { id = "", search = "" }: RouteOptions = {}): string {
  return path.replace("[id]", encodeURIComponent(id)) + search;
}

export async function getJson<Path extends RoutePath<"GET">>(
  path: Path,
  options: RouteOptions = {},
): Promise<RouteBody<Path, "GET">> {
  return (await fetchOk(buildRouteUrl(path, options), { signal: options.signal })).json();
}

/** Posts `options.body` as it is, and returns the route's JSON response. */
export async function postBody<Path extends RoutePath<"POST">>(
  path: Path,
  options: RouteOptions,
): Promise<RouteBody<Path, "POST">> {
  return (
    await fetchOk(buildRouteUrl(path, options), { method: "POST", body: options.body, signal: options.signal })
  ).json();
}

export function postJson<Path extends RoutePath<"POST">>(path: Path, body: unknown): Promise<RouteBody<Path, "POST">> {
  return postBody(path, { body: JSON.stringify(body) });
}

/** Returns the action's data, or throws its error as an `HttpError`. */
export async function unwrapActionResult<T>(pending: Promise<ActionResult<T>>): Promise<T> {
  const result = await pending.catch(throwUnreachableError);
  if (!result.ok) throw new HttpError(result.error, result.status);
  return result.data;
}

interface ActionOptions<Input, T> extends Pick<UseMutationOptions<T, Error, Input>, "onError"> {
  /** The toast to show on success. */
  success?: string | ((data: T) => string);
  onSuccess?: (data: T, input: Input) => void;
  /** Whether to invalidate all queries and refresh the route on success. */
  refresh?: boolean;
}

/** Runs a server action. A failure shows as a toast, unless `onError` is set. */
export function useAction<Input, T>(
  action: (input: Input) => Promise<ActionResult<T>>,
  { success, onSuccess, onError, refresh = true }: ActionOptions<Input, T> = {},
) {
  const queryClient = useQueryClient();
  const router = useRouter();
  return useMutation({
    mutationFn: (input: Input) => unwrapActionResult(action(input)),
    onError: onError ?? ((error) => void toast.error(error.message)),
    onSuccess(data, input) {
      if (success) toast.success(typeof success === "string" ? success : success(data));
      onSuccess?.(data, input);
      if (!refresh) return;
      void queryClient.invalidateQueries();
      router.refresh();
    },
  });
}
