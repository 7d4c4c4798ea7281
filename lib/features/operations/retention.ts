import { z } from "zod";
import { deleteCalls } from "@/lib/features/calls/delete";
import { defineSetting } from "@/lib/server/db/settings";
import { listExpiredCallIds } from "./queries";

export const retentionDaysSchema = z
  .int("Give a whole number of days.")
  .min(1, "Keep calls for a day at least.")
  .max(36_500);

/** `days: null` disables retention. */
export const retentionSetting = defineSetting(
  "retention",
  z.object({ days: retentionDaysSchema.nullable().default(null) }),
);

export async function applyRetention(): Promise<void> {
  const { days } = retentionSetting.get();
  if (days !== null) await deleteCalls(listExpiredCallIds(days), "retention");
}
