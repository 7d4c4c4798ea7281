import { eq } from "drizzle-orm";
import type { z } from "zod";
import { getDatabase } from "./client";
import { settingChanges, settings } from "./schema/settings";
import { runInTransaction } from "./transaction";

export interface Setting<T> {
  get(): T;
  set(value: T, userId: string | null): void;
}

/** A stored object whose schema supplies the defaults, so `{}` must parse. */
export function defineSetting<T>(key: string, schema: z.ZodType<T>): Setting<T> {
  return {
    get: () => schema.parse(getDatabase().select().from(settings).where(eq(settings.key, key)).get()?.value ?? {}),
    set(value, userId) {
      runInTransaction(() => {
        getDatabase()
          .insert(settings)
          .values({ key, value })
          .onConflictDoUpdate({ target: settings.key, set: { value } })
          .run();
        getDatabase().insert(settingChanges).values({ key, userId }).run();
      });
    },
  };
}
