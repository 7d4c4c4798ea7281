import { and, gte, inArray, lt } from "drizzle-orm";
import { getDatabase } from "@/lib/server/db/client";
import { settingChanges } from "@/lib/server/db/schema/settings";
import type { TimeSpan } from "./period";

/** Lists the changes to the settings `keys` whose timestamp is in [`from`, `to`). */
export function listSettingChanges(keys: string[], { from, to }: TimeSpan) {
  const { key, createdAt } = settingChanges;
  return getDatabase()
    .select()
    .from(settingChanges)
    .where(and(inArray(key, keys), gte(createdAt, from), lt(createdAt, to)))
    .all();
}
