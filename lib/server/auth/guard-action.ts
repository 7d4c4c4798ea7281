import { headers } from "next/headers";
import type { z } from "zod";
import { InputError } from "@/lib/shared/errors";
import { toHttpProblem } from "../http/problem";
import { hasRole, type Role, type User } from "./roles";
import { findSessionUser } from "./session";

/** Failures are returned, because production Next.js hides a thrown error's message from the page. */
export type ActionResult<T> = { ok: true; data: T } | { ok: false; status: number; error: string };

export function requireRole(user: User | null, minimumRole: Role): User {
  if (!user) throw new InputError("You are not signed in.", 401);
  if (!hasRole(user, minimumRole)) throw new InputError(`This needs the ${minimumRole} role.`, 403);
  return user;
}

async function toActionResult<T>(run: () => Promise<T>): Promise<ActionResult<T>> {
  try {
    return { ok: true, data: await run() };
  } catch (error) {
    return { ok: false, ...toHttpProblem(error) };
  }
}

/** Defines a server action that checks the user against `minimumRole`, then parses the input with `schema`. */
export function defineAction<Schema extends z.ZodType, T>(
  minimumRole: Role,
  schema: Schema,
  run: (input: z.output<Schema>, user: User) => T | Promise<T>,
) {
  return async (input: z.input<Schema>): Promise<ActionResult<T>> =>
    toActionResult(async () => {
      const user = requireRole(await findSessionUser(await headers()), minimumRole);
      return run(schema.parse(input), user);
    });
}

/** Defines a server action that requires no session. */
export function definePublicAction<Schema extends z.ZodType, T>(
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<T>,
) {
  return async (input: z.input<Schema>): Promise<ActionResult<T>> =>
    toActionResult(async () => run(schema.parse(input)));
}
