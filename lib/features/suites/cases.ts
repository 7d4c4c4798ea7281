import { z } from "zod";
import { findFlag } from "@/lib/features/calls/queries/flags";
import { InputError } from "@/lib/shared/errors";
import { insertCase, listSuitesForFlag } from "./queries";

export const suiteNameSchema = z
  .string()
  .trim()
  .min(1, "Give the suite a name.")
  .max(80, "A suite's name can have 80 characters at most.");

/** Adds the confirmed flag `flagId` to the suite `name`, creating it if needed. Returns the suite's stored name. */
export function addToSuite(name: string, flagId: number, userId: string | null): string {
  const flag = findFlag(flagId);
  if (!flag) throw new InputError(`Flag ${flagId} does not exist: its call was deleted or evaluated again.`, 404);
  if (flag.verdict !== "confirmed")
    throw new InputError(
      `Only a confirmed failure can be added to a suite. Flag ${flagId} is ${flag.verdict ?? "open"}.`,
    );
  if (flag.addedBy || !flag.raised) {
    throw new InputError(`No detector raises flag ${flagId}, so the gate cannot check whether it is fixed.`);
  }
  const suite =
    listSuitesForFlag(flagId).find((existing) => existing.name.toLowerCase() === name.toLowerCase())?.name ?? name;
  insertCase({ suite, flagId, userId });
  return suite;
}
